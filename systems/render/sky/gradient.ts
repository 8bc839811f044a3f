import type { Picture } from '../../../engine/assets/picture.ts';
import type { Color } from '../../../engine/ecs/fields.ts';

const ROWS = 256;
/** How quickly the horizon's colour gives way, above it and below. */
const FALL_OFF = { up: 3, down: 24 };

/** A panorama one pixel wide. */
export function gradientPicture(zenith: Color, horizon: Color, ground: Color): Picture {
  const data = new Uint8ClampedArray(ROWS * 4).fill(255);
  for (let row = 0; row < ROWS; row++) {
    const height = Math.cos((Math.PI * (row + 0.5)) / ROWS);
    const haze = (1 - Math.abs(height)) ** (height > 0 ? FALL_OFF.up : FALL_OFF.down);
    for (let lane = 0; lane < 3; lane++) {
      data[row * 4 + lane] = haze * byteOf(horizon, lane) + (1 - haze) * byteOf(height > 0 ? zenith : ground, lane);
    }
  }
  return {
    kind: 'picture',
    key: zenith + horizon + ground,
    width: 1,
    height: ROWS,
    format: 'rgba8unorm',
    texels: [new Uint8Array(data.buffer)],
  };
}

function byteOf(color: Color, lane: number): number {
  return Number.parseInt(color.slice(1 + 2 * lane, 3 + 2 * lane), 16);
}
