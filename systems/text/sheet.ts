// Plans one picture that holds all the lines of a text, and the rectangles that show it.
import { type Geometry, geometry } from '../../engine/assets/geometry.ts';
import type { Line } from './lay-out.ts';

/** A line or, where that is wider than the sheet, a stretch of it. In texels. */
export interface Tile {
  readonly line: Line;
  /** Its top left corner on the sheet. */
  readonly x: number;
  readonly y: number;
  /** The same corner from the left end of the line's baseline. */
  readonly left: number;
  readonly top: number;
  readonly width: number;
  readonly height: number;
}

export interface Sheet {
  readonly width: number;
  readonly height: number;
  readonly texelsPerEm: number;
  /** In texels: how far from a letter its distance matters. Each tile has that much more to its left and right, which is not shown. */
  readonly reach: number;
  readonly tiles: readonly Tile[];
}

const LONGEST_SIDE = 2048;
const TEXELS_PER_EM = [64, 48, 32, 24, 16];

/** In ems: room round the ink for the blur of far-off text. */
const MARGIN = 0.2;

/** In texels: how far either side of an edge the shader smooths it. */
export const EDGE_REACH = 2;

/** The finest sheet on which the lines fit, if there is one. */
export function planSheet(lines: readonly Line[], outlineWidth: number): Sheet | undefined {
  for (const texelsPerEm of TEXELS_PER_EM) {
    const sheet = pack(lines, outlineWidth, texelsPerEm);
    if (sheet.height <= LONGEST_SIDE) return sheet;
  }
  return undefined;
}

function pack(lines: readonly Line[], outlineWidth: number, texelsPerEm: number): Sheet {
  const reach = Math.ceil(outlineWidth * texelsPerEm) + EDGE_REACH;
  const border = outlineWidth + MARGIN;
  const widest = LONGEST_SIDE - 2 * reach;
  const sheet = { width: 0, height: 0, texelsPerEm, reach, tiles: [] as Tile[] };
  const free = { x: 0, y: 0 };
  for (const line of lines) {
    const { ink } = line;
    const [start, top] = [ink.left, ink.top].map((edge) => Math.floor((edge - border) * texelsPerEm));
    const [length, height] = [ink.width, ink.height].map((side) => Math.ceil((side + 2 * border) * texelsPerEm));
    for (let done = 0; done < length; done += widest) {
      const width = Math.min(length - done, widest);
      if (free.x + width > widest) Object.assign(free, { x: 0, y: sheet.height });
      sheet.tiles.push({ line, x: free.x + reach, y: free.y, left: start + done, top, width, height });
      free.x += width + 2 * reach;
      sheet.width = Math.max(sheet.width, free.x);
      sheet.height = Math.max(sheet.height, free.y + height);
    }
  }
  return sheet;
}

const CORNERS = [
  [0, 0],
  [0, 1],
  [1, 1],
  [1, 0],
];
const TRIANGLES = [0, 1, 2, 0, 2, 3];

/** A rectangle for each tile, in ems, facing +Z. */
export function rectanglesOf(sheet: Sheet): Geometry {
  const { tiles, texelsPerEm } = sheet;
  const positions: number[] = [];
  const normals: number[] = [];
  const uvs: number[] = [];
  for (const { line, x, y, left, top, width, height } of tiles) {
    for (const [across, down] of CORNERS) {
      positions.push(line.x + (left + across * width) / texelsPerEm, -line.y - (top + down * height) / texelsPerEm, 0);
      normals.push(0, 0, 1);
      uvs.push((x + across * width) / sheet.width, (y + down * height) / sheet.height);
    }
  }
  const indices = tiles.flatMap((_, tile) => TRIANGLES.map((corner) => tile * CORNERS.length + corner));
  return geometry({ positions, normals, uvs, indices });
}
