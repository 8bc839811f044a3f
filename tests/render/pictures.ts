import { expect } from 'vitest';

export const rgb = (hex) => [1, 3, 5].map((at) => Number.parseInt(hex.slice(at, at + 2), 16));
export const toLinear = (byte) => (byte <= 10.31 ? byte / 255 / 12.92 : ((byte / 255 + 0.055) / 1.055) ** 2.4);
export const toByte = (light) => 255 * (light <= 0.0031308 ? 12.92 * light : 1.055 * Math.min(light, 1) ** (1 / 2.4) - 0.055);

export const pixel = ({ width, data }, x, y) => [...data.subarray((y * width + x) * 4, (y * width + x) * 4 + 3)];
export const middle = (image) => pixel(image, image.width >> 1, image.height >> 1);

/** The most that a channel differs between two pixels, each given by the place of its first byte. */
const gapAt = (one, at, other, otherAt = at) =>
  Math.max(Math.abs(one[at] - other[otherAt]), Math.abs(one[at + 1] - other[otherAt + 1]), Math.abs(one[at + 2] - other[otherAt + 2]));

/** It makes no array for a pixel, which would take longer than the drawing. */
function countWhere({ width, height }, isCounted) {
  let total = 0;
  for (let at = 0; at < width * height * 4; at += 4) if (isCounted(at)) total++;
  return total;
}

export function count(image, hex) {
  const color = rgb(hex);
  return countWhere(image, (at) => gapAt(image.data, at, color, 0) <= 1);
}

/** No scene has a colour with both red and blue well above its green, so one magenta sample in four is found. */
export const magentaIn = ({ data, ...size }) => countWhere(size, (at) => Math.min(data[at], data[at + 2]) > data[at + 1] + 20);

/** Pixels that differ by more than the rounding of a half float can explain. */
export function differences(image, other) {
  expect([image.width, image.height]).toEqual([other.width, other.height]);
  return countWhere(image, (at) => gapAt(image.data, at, other.data) > 2);
}

/** Pixels that no blend of the twin's pixel and its neighbours explains. An edge may shade differently, and a seam still counts. */
function surprises(image, twin) {
  expect([image.width, image.height]).toEqual([twin.width, twin.height]);
  const near = (at, size) => [Math.max(at - 1, 0), at, Math.min(at + 1, size - 1)];
  return countWhere(image, (at) => {
    if (gapAt(image.data, at, twin.data) <= 2) return false;
    const [x, y] = [(at / 4) % twin.width, Math.floor(at / 4 / twin.width)];
    const around = near(y, twin.height).flatMap((row) => near(x, twin.width).map((column) => pixel(twin, column, row)));
    return pixel(image, x, y).some(
      (lane, c) => around.every((other) => lane < other[c] - 2) || around.every((other) => lane > other[c] + 2),
    );
  });
}

/** For each sample a pixel. Corners are snapped to a grid, so two edges that meet can leave a sample to neither. */
const STRAYS = 6;

/**
 * With one sample, pixel for pixel. With four, SwiftShader takes each sample's depth from the wrong side of the pixel, so steep
 * faces lose samples to whatever stands just behind them, portal or not. Edges are therefore compared by their surroundings.
 */
export function expectAlike(image, twin, note = '') {
  const wrong = image.samples === 1 ? differences(image, twin) : surprises(image, twin);
  expect(wrong, note).toBeLessThanOrEqual(STRAYS * image.samples);
}

export function expectColor(color, wanted) {
  const gap = Math.max(...color.map((lane, i) => Math.abs(lane - wanted[i])));
  expect(gap, `${color} is not ${wanted}`).toBeLessThanOrEqual(1);
}

export function crop(image, left, top, width, height) {
  const rows = Array.from({ length: height }, (_, y) => ((top + y) * image.width + left) * 4);
  return { ...image, width, height, data: Uint8Array.from(rows.flatMap((at) => [...image.data.subarray(at, at + width * 4)])) };
}
