import { type Pen, resize } from './canvas.ts';
import { EM, type TextValues, takeFont } from './font.ts';
import type { Sheet, Tile } from './sheet.ts';

export interface Raster {
  /** For each texel, how much of it the letters cover, up to 255. */
  readonly coverage: Uint8ClampedArray;
  /** The glyphs that have colours of their own, if any do: sRGB, multiplied by alpha while linear, so that it filters with no fringe. */
  emoji?: Uint8ClampedArray;
}

/** Four lanes for each texel of a tile and its sides: sRGB multiplied by alpha, then alpha, each up to 255. */
type Drawn = Float32Array;

/**
 * Skia hints a glyph and warps its coverage for legibility, which would make a magnified edge ripple, unless the glyph is
 * over 256 pixels along either axis. So lines are drawn this many times as tall, and their rows averaged.
 */
const STRETCH = 5;

const ALPHA = 3;
const GAMMA = 2.2;

/** A canvas does not say which glyphs have their own colours. They are whatever stays the same in white ink and in black. */
export function rasterise(pen: Pen, sheet: Sheet, values: TextValues): Raster {
  const raster: Raster = { coverage: new Uint8ClampedArray(sheet.width * sheet.height) };
  for (const tile of sheet.tiles) {
    const white = drawTile(pen, sheet, tile, values, '#ffffff');
    const black = isAllWhite(white) ? undefined : drawTile(pen, sheet, tile, values, '#000000');
    copyTile(white, black, sheet, tile, raster);
  }
  // Otherwise the canvas would hold the last tile's memory for good.
  resize(pen, 1, 1);
  return raster;
}

/** A tile gets its whole line, however little of it fits, so that letters join and are ordered across the cut. */
function drawTile(pen: Pen, { reach, texelsPerEm }: Sheet, tile: Tile, values: TextValues, ink: string): Drawn {
  const width = tile.width + 2 * reach;
  const scale = texelsPerEm / EM;
  resize(pen, width, tile.height * STRETCH);
  takeFont(pen, values);
  pen.fillStyle = ink;
  pen.direction = tile.line.direction;
  pen.setTransform(scale, 0, 0, scale * STRETCH, reach - tile.left, -tile.top * STRETCH);
  pen.fillText(tile.line.text, 0, 0);
  return averageRows(pen.getImageData(0, 0, width, tile.height * STRETCH));
}

function averageRows({ data, width, height }: ImageData): Drawn {
  const drawn = new Float32Array(data.length / STRETCH);
  const pixels = new Int32Array(data.buffer, data.byteOffset, width * height);
  for (let row = 0; row < height; row++) {
    const shift = (Math.floor(row / STRETCH) - row) * width * 4;
    for (let pixel = row * width, end = pixel + width; pixel < end; pixel++) {
      if (pixels[pixel] === 0) continue;
      const from = pixel * 4;
      const weight = data[from + ALPHA] * (1 / (255 * STRETCH));
      drawn[from + shift] += data[from] * weight;
      drawn[from + shift + 1] += data[from + 1] * weight;
      drawn[from + shift + 2] += data[from + 2] * weight;
      drawn[from + shift + ALPHA] += 255 * weight;
    }
  }
  return drawn;
}

function isAllWhite(drawn: Drawn): boolean {
  for (let at = 0; at < drawn.length; at += 4) if (Math.min(drawn[at], drawn[at + 1], drawn[at + 2]) < drawn[at + ALPHA] - 1) return false;
  return true;
}

function copyTile(white: Drawn, black: Drawn | undefined, sheet: Sheet, tile: Tile, raster: Raster): void {
  if (black) raster.emoji ??= new Uint8ClampedArray(raster.coverage.length * 4);
  const { coverage, emoji } = raster;
  for (let y = tile.y, at = 0; y < tile.y + tile.height; y++) {
    for (let x = tile.x - sheet.reach; x < tile.x + tile.width + sheet.reach; x++, at += 4) {
      const texel = y * sheet.width + x;
      coverage[texel] = white[at] - (black?.[at] ?? 0);
      const alpha = white[at + ALPHA] - coverage[texel];
      if (!black || !emoji || alpha < 1) continue;
      const gain = (alpha / 255) ** (1 / GAMMA - 1);
      for (let channel = 0; channel < ALPHA; channel++) emoji[texel * 4 + channel] = black[at + channel] * gain;
      emoji[texel * 4 + ALPHA] = alpha;
    }
  }
}
