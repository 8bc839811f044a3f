import type { Text } from '../../components/text.ts';
import type { ValuesOf } from '../../engine/ecs/schema.ts';
import type { Pen } from './canvas.ts';

export type TextValues = ValuesOf<typeof Text.fields>;

/** The canvas always has the font at this many pixels, and is scaled to draw it smaller, so a layout holds at any resolution. */
export const EM = 64;

const GENERIC = /^(serif|sans-serif|monospace|cursive|fantasy|math|system-ui|ui-(serif|sans-serif|monospace|rounded))$/i;

/** A canvas ignores a font that is not valid CSS, as `Press Start 2P` is not, so each name is quoted afresh. */
export function cssFont({ font, weight, style }: TextValues): string {
  const names = font.split(',').map((name) =>
    name
      .replace(/["\\\p{Cc}]/gu, '')
      .trim()
      .replace(/^'(.*)'$/, '$1'),
  );
  const families = [...names, 'sans-serif'].filter(Boolean).map((name) => (GENERIC.test(name) ? name.toLowerCase() : `"${name}"`));
  return `${style} ${weight} ${EM}px ${families.join(', ')}`;
}

export function takeFont(pen: Pen, values: TextValues): void {
  pen.lang = values.language || 'inherit';
  pen.font = cssFont(values);
  pen.textAlign = 'left';
  // Hinting would bend the letters to a grid that is not the screen's.
  pen.textRendering = 'geometricPrecision';
}
