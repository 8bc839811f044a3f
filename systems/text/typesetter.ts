import { keyOf } from '../../engine/assets/asset.ts';
import type { Geometry } from '../../engine/assets/geometry.ts';
import { type Picture, picture } from '../../engine/assets/picture.ts';
import { resource } from '../../engine/ecs/resource.ts';
import { clamp } from '../../engine/math/vector.ts';
import type { Segmenters } from './break-lines.ts';
import type { Pen } from './canvas.ts';
import { distanceField } from './distance-field.ts';
import { cssFont, type TextValues } from './font.ts';
import { layOut } from './lay-out.ts';
import { rasterise } from './rasterise.ts';
import { EDGE_REACH, planSheet, rectanglesOf, type Sheet } from './sheet.ts';

/** A text made ready to draw, at any size and in any colours. */
export interface Lettering {
  /** In ems. */
  readonly geometry: Geometry;
  /** Red is distance, green is the letters' coverage, and blue is that with their outline. */
  readonly field: Picture;
  readonly emoji?: Picture;
  /** As text.wgsl reads them. */
  readonly parameters: readonly [reach: number, span: number, outline: number, unused: number];
}

export type Typeset = Lettering | 'blank' | 'too-large';

export class Typesetter {
  readonly #pen: Pen;
  readonly #segmenters: Segmenters = {
    words: new Intl.Segmenter(undefined, { granularity: 'word' }),
    graphemes: new Intl.Segmenter(undefined, { granularity: 'grapheme' }),
  };
  #fontChanges = 0;

  constructor(pen: Pen) {
    this.#pen = pen;
  }

  /** In a worker, Chromium remembers for good what a list of families came to. A name that no font has makes the list a new one. */
  forgetFonts(): void {
    this.#fontChanges++;
  }

  set(given: TextValues): Typeset {
    const values = this.#fontChanges > 0 ? { ...given, font: `${given.font}, transom-${this.#fontChanges}` } : given;
    const lines = layOut(this.#pen, this.#segmenters, values);
    if (lines.length === 0) return 'blank';
    const sheet = planSheet(lines, values.outlineWidth);
    if (!sheet || lines.some(({ x, y }) => !Number.isFinite(Math.fround(x) + Math.fround(y)))) return 'too-large';
    const { width, height, reach, texelsPerEm } = sheet;
    const { coverage, emoji } = rasterise(this.#pen, sheet, values);
    const outline = values.outlineWidth * texelsPerEm;
    return {
      geometry: rectanglesOf(sheet),
      field: fieldOf(coverage, sheet, outline),
      emoji: emoji && picture({ width, height, data: emoji }),
      parameters: [reach, reach + EDGE_REACH, outline, 0],
    };
  }
}

export const Typesetting = resource<Typesetter>('Typesetting');

/** Equal for two texts that have the same lettering. */
export function letteringKey(values: TextValues): string {
  const { text, align, anchor, lineHeight, wrapWidth, size, direction, language, outlineWidth } = values;
  return JSON.stringify([
    text,
    cssFont(values),
    align,
    anchor,
    lineHeight,
    wrapWidth && wrapWidth / size,
    direction,
    language,
    outlineWidth,
  ]);
}

function fieldOf(coverage: Uint8ClampedArray, { width, height, reach }: Sheet, outline: number): Picture {
  const distances = distanceField(coverage, width, reach);
  const data = new Uint8Array(coverage.length * 4);
  const step = 255 / (reach + EDGE_REACH);
  for (let texel = 0, at = 0; texel < coverage.length; texel++, at += 4) {
    if (distances[texel] <= -reach) continue;
    data[at] = Math.min((distances[texel] + reach) * step + 0.5, 255);
    data[at + 1] = coverage[texel];
    data[at + 2] = outline > 0 ? clamp(255 * (distances[texel] + outline + 0.5), coverage[texel], 255) : coverage[texel];
  }
  // `picture` would copy and hash four times the bytes, and a counter does this in every frame.
  const key = keyOf(Float64Array.of(width, outline), coverage);
  return Object.freeze({ kind: 'picture', key, width, height, format: 'rgba8unorm', texels: [data] });
}
