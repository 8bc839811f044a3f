import { expect } from 'vitest';

export const rgb = (hex) => [1, 3, 5].map((at) => Number.parseInt(hex.slice(at, at + 2), 16));
export const toLinear = (byte) => (byte <= 10.31 ? byte / 255 / 12.92 : ((byte / 255 + 0.055) / 1.055) ** 2.4);
export const toByte = (light) => 255 * (light <= 0.0031308 ? 12.92 * light : 1.055 * Math.min(light, 1) ** (1 / 2.4) - 0.055);

export const pixel = ({ width, data }, x, y) => [...data.subarray((y * width + x) * 4, (y * width + x) * 4 + 3)];
export const middle = (image) => pixel(image, image.width >> 1, image.height >> 1);
const pixels = (image) => Array.from({ length: image.width * image.height }, (_, i) => pixel(image, i, 0));
const gap = (a, b) => Math.max(...a.map((lane, i) => Math.abs(lane - b[i])));

export const count = (image, hex) => pixels(image).filter((color) => gap(color, rgb(hex)) <= 1).length;

/** No scene has a colour with both red and blue well above its green, so one magenta sample in four is found. */
export const magentaIn = (image) => pixels(image).filter(([red, green, blue]) => Math.min(red, blue) > green + 20).length;

/** Pixels that differ by more than the rounding of a half float can explain. */
export function differences(image, other) {
  expect([image.width, image.height]).toEqual([other.width, other.height]);
  return pixels(image).filter((color, i) => gap(color, pixel(other, i, 0)) > 2).length;
}

/** Pixels that no blend of the twin's pixel and its neighbours explains. An edge may shade differently, and a seam still counts. */
function surprises(image, twin) {
  const near = (at, size) => [Math.max(at - 1, 0), at, Math.min(at + 1, size - 1)];
  return pixels(image).filter((color, i) => {
    if (gap(color, pixel(twin, i, 0)) <= 2) return false;
    const around = near(Math.floor(i / twin.width), twin.height).flatMap((y) =>
      near(i % twin.width, twin.width).map((x) => pixel(twin, x, y)),
    );
    return color.some((lane, c) => around.every((other) => lane < other[c] - 2) || around.every((other) => lane > other[c] + 2));
  }).length;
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
  expect(gap(color, wanted), `${color} is not ${wanted}`).toBeLessThanOrEqual(1);
}

export function crop(image, left, top, width, height) {
  const rows = Array.from({ length: height }, (_, y) => ((top + y) * image.width + left) * 4);
  return { ...image, width, height, data: Uint8Array.from(rows.flatMap((at) => [...image.data.subarray(at, at + width * 4)])) };
}
