import type { Color } from '../../../../engine/ecs/fields.ts';
import { colorOfLinear } from '../../../../engine/math/color.ts';

/** A strong hue that is the same for a player on every client. */
export function playerColor(id: string): Color {
  // FNV-1a, and a last multiplication to spread ids that differ only at their ends.
  const hash = [...id].reduce((sum, letter) => Math.imul(sum ^ letter.charCodeAt(0), 0x01000193), 0x811c9dc5);
  const hue = (Math.imul(hash, 0x9e3779b1) >>> 0) / 2 ** 32;
  return colorOfLinear([0, 1, 2].map((channel) => 0.03 + 0.75 * (0.5 + 0.5 * Math.cos(2 * Math.PI * (hue - channel / 3))) ** 2.2));
}
