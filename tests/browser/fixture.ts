import { expect } from 'vitest';

export const EMPTY_ROOM = {
  format: 1,
  entities: [
    { name: 'room', Room: { background: '#204060' } },
    { InRoom: 'room', FirstPerson: {}, Camera: { toneMapping: 'none' } },
  ],
};

/** Stands in for the browser's list of gamepads. */
export const plugIn = (page, ...pads) => page.evaluate((pads) => void Object.assign(navigator, { getGamepads: () => pads }), pads);

/**
 * How many pixels of an RGBA picture have a colour that is not within `levels` of those at and beside that place in another.
 * So an edge may round to the next pixel, but may not move further, and nothing new may show in it.
 */
export function strayPixels({ pixels, screen: { width, height } }, wanted, levels = 2) {
  expect(wanted.screen).toEqual({ width, height });
  const around = (at, size) => [Math.max(at - 1, 0), at, Math.min(at + 1, size - 1)];
  let strays = 0;
  for (let pixel = 0; pixel < width * height; pixel++) {
    if ([0, 1, 2].every((channel) => pixels[pixel * 4 + channel] === wanted.pixels[pixel * 4 + channel])) continue;
    const near = around(Math.floor(pixel / width), height).flatMap((y) => around(pixel % width, width).map((x) => y * width + x));
    const isStray = (channel) => {
      const values = near.map((other) => wanted.pixels[other * 4 + channel]);
      const value = pixels[pixel * 4 + channel];
      return value < Math.min(...values) - levels || value > Math.max(...values) + levels;
    };
    if ([0, 1, 2].some(isStray)) strays++;
  }
  return strays;
}
