import { encode } from 'fast-png';
import type { RgbaImage } from './image-surface.ts';

/** The bytes of an 8-bit RGBA PNG file. */
export function encodePng({ width, height, data }: RgbaImage): Uint8Array {
  return encode({ width, height, data, channels: 4, depth: 8 });
}
