import type { Color } from '../ecs/fields.ts';

/** Writes the colour's linear red, green and blue, each times `intensity`, to `out` from index `at`. */
export function writeLinear(color: Color, intensity: number, out: Float32Array, at: number): void {
  const packed = Number.parseInt(color.slice(1), 16);
  for (let channel = 0; channel < 3; channel++) {
    const encoded = ((packed >> (16 - 8 * channel)) & 0xff) / 255;
    out[at + channel] = intensity * (encoded <= 0.04045 ? encoded / 12.92 : ((encoded + 0.055) / 1.055) ** 2.4);
  }
}
