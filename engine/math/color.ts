import type { Color } from '../ecs/fields.ts';
import { clamp } from './vector.ts';

/** Writes the colour's linear red, green and blue, each times `intensity`, to `out` from index `at`. */
export function writeLinear(color: Color, intensity: number, out: Float32Array, at: number): void {
  for (let channel = 0; channel < 3; channel++) {
    const encoded = (16 * hexDigit(color, 1 + 2 * channel) + hexDigit(color, 2 + 2 * channel)) / 255;
    out[at + channel] = intensity * (encoded <= 0.04045 ? encoded / 12.92 : ((encoded + 0.055) / 1.055) ** 2.4);
  }
}

function hexDigit(text: string, at: number): number {
  return Number.parseInt(text[at], 16);
}

/** The nearest colour to a linear red, green and blue, each clamped to between 0 and 1. */
export function colorOfLinear(linear: readonly number[]): Color {
  const bytes = linear.slice(0, 3).map((lane) => {
    const encoded = lane <= 0.0031308 ? lane * 12.92 : 1.055 * lane ** (1 / 2.4) - 0.055;
    return Math.round(255 * clamp(encoded, 0, 1));
  });
  return `#${bytes.map((byte) => byte.toString(16).padStart(2, '0')).join('')}`;
}

/** A colour at full brightness and its intensity, so that eight bits are spent on the hue however dim or bright the light. */
export function splitGlow(linear: readonly number[], strength: number): [color: Color, intensity: number] {
  const peak = Math.max(...linear);
  return peak > 0 ? [colorOfLinear(linear.map((lane) => lane / peak)), peak * strength] : ['#000000', strength];
}
