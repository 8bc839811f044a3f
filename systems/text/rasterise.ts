import { type Pen, resize } from './canvas.ts';
import { EM, type TextValues, takeFont } from './font.ts';
import type { Sheet } from './sheet.ts';

export interface Raster {
  /** For each texel, how much of it the letters cover, up to 255. */
  readonly coverage: Uint8ClampedArray;
  /** The glyphs that have colours of their own, if any do: sRGB, multiplied by alpha while linear, so that it filters with no fringe. */
  readonly emoji?: Uint8ClampedArray;
}

const ALPHA = 3;
const GAMMA = 2.2;

/** A canvas does not say which glyphs have their own colours. They are whatever stays the same in white ink and in black. */
export function rasterise(pen: Pen, sheet: Sheet, values: TextValues): Raster {
  const white = drawSheet(pen, sheet, values, '#ffffff');
  const coverage = new Uint8ClampedArray(sheet.width * sheet.height);
  let isAllWhite = true;
  for (let texel = 0, at = 0; texel < coverage.length; texel++, at += 4) {
    coverage[texel] = white[at + ALPHA];
    isAllWhite &&= white[at + ALPHA] === 0 || (white[at] & white[at + 1] & white[at + 2]) === 255;
  }
  if (isAllWhite) return { coverage };

  const emoji = drawSheet(pen, sheet, values, '#000000');
  for (let texel = 0, at = 0; texel < coverage.length; texel++, at += 4) {
    if (white[at + ALPHA] === 0) continue;
    coverage[texel] = (white[at] * white[at + ALPHA] - emoji[at] * emoji[at + ALPHA]) / 255;
    emoji[at + ALPHA] = white[at + ALPHA] - coverage[texel];
    const dimming = (emoji[at + ALPHA] / 255) ** (1 / GAMMA);
    for (let channel = 0; channel < ALPHA; channel++) emoji[at + channel] *= dimming;
  }
  return { coverage, emoji };
}

/** Each tile gets its whole line, clipped, so that letters join and are ordered across the cut. */
function drawSheet(pen: Pen, sheet: Sheet, values: TextValues, ink: string): Uint8ClampedArray {
  const { reach } = sheet;
  const scale = sheet.texelsPerEm / EM;
  resize(pen, sheet.width, sheet.height);
  takeFont(pen, values);
  pen.fillStyle = ink;
  for (const { line, x, y, left, top, width, height } of sheet.tiles) {
    pen.save();
    pen.beginPath();
    pen.rect(x - reach, y, width + 2 * reach, height);
    pen.clip();
    pen.setTransform(scale, 0, 0, scale, x - left, y - top);
    pen.direction = line.direction;
    pen.fillText(line.text, 0, 0);
    pen.restore();
  }
  const { data } = pen.getImageData(0, 0, sheet.width, sheet.height);
  // Otherwise the canvas would hold the last sheet's memory for good.
  resize(pen, 1, 1);
  return data;
}
