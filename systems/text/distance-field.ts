// Turns smooth-edged coverage into distances. Each texel on an edge gives a short piece of that edge, placed within the texel
// by its coverage, and the other texels learn of the nearest piece from their neighbours. Measuring to the centres of texels
// instead would make a magnified edge ripple.

/** A piece is its middle, then its normal. */
const PIECE = { x: 0, y: 1, normalX: 2, normalY: 3 } as const;
const HALF_PIECE = 0.5;
const NONE = -1;

/** In texels, for each texel: how far it is inside the shape, or minus how far outside. None is farther than `reach`. */
export function distanceField(coverage: Uint8ClampedArray, width: number, reach: number): Float32Array {
  const search = new EdgeSearch(coverage.length, width, reach);
  const height = coverage.length / width;
  for (let y = 1; y < height - 1; y++) for (let x = 1; x < width - 1; x++) seed(search, coverage, width, x, y);
  for (let y = 1; y < height - 1; y++) search.sweepRow(y, -width);
  for (let y = height - 2; y > 0; y--) search.sweepRow(y, width);
  const { squares } = search;
  for (let at = 0; at < squares.length; at++) squares[at] = Math.sqrt(squares[at]) * (coverage[at] > 127 ? 1 : -1);
  return squares;
}

function seed(search: EdgeSearch, coverage: Uint8ClampedArray, width: number, x: number, y: number): void {
  const at = y * width + x;
  const own = coverage[at];
  if (own === 0) return;
  const up = coverage[at - width];
  const down = coverage[at + width];
  const left = coverage[at - 1];
  const right = coverage[at + 1];
  // A full texel is on an edge only where that runs exactly between it and an empty one.
  if (own === 255 && up > 0 && down > 0 && left > 0 && right > 0) return;
  const falling = coverage[at + width + 1] - coverage[at - width - 1];
  const rising = coverage[at - width + 1] - coverage[at + width - 1];
  const slopeX = Math.SQRT2 * (right - left) + falling + rising;
  const slopeY = Math.SQRT2 * (down - up) + falling - rising;
  const slope = Math.sqrt(slopeX * slopeX + slopeY * slopeY);
  const normalX = slope > 0 ? slopeX / slope : 1;
  const normalY = slope > 0 ? slopeY / slope : 0;
  const depth = depthOf(own / 255, Math.abs(normalX), Math.abs(normalY));
  search.addPiece(at, depth, x - normalX * depth, y - normalY * depth, normalX, normalY);
}

/** How far inside a straight edge a texel's centre is, if this share of the texel is. */
function depthOf(share: number, normalX: number, normalY: number): number {
  const major = Math.max(normalX, normalY);
  const minor = Math.min(normalX, normalY);
  const lesser = Math.min(share, 1 - share);
  const cutsCorner = lesser < minor / (2 * major);
  const distance = cutsCorner ? (major + minor) / 2 - Math.sqrt(2 * major * minor * lesser) : (0.5 - lesser) * major;
  return share < 0.5 ? -distance : distance;
}

class EdgeSearch {
  /** For each texel, the square of the distance to the nearest piece that it knows of. */
  readonly squares: Float32Array;
  readonly #nearest: Int32Array;
  readonly #isOnEdge: Uint8Array;
  readonly #pieces: number[] = [];
  readonly #width: number;

  constructor(texels: number, width: number, reach: number) {
    this.squares = new Float32Array(texels).fill(reach * reach);
    this.#nearest = new Int32Array(texels).fill(NONE);
    this.#isOnEdge = new Uint8Array(texels);
    this.#width = width;
  }

  addPiece(at: number, depth: number, x: number, y: number, normalX: number, normalY: number): void {
    this.squares[at] = depth * depth;
    this.#isOnEdge[at] = 1;
    this.#nearest[at] = this.#pieces.length;
    this.#pieces.push(x, y, normalX, normalY);
  }

  /** Offers each texel of a row the pieces of the row that is `toDone` texels away, and then those from either side. */
  sweepRow(y: number, toDone: number): void {
    const nearest = this.#nearest;
    const isOnEdge = this.#isOnEdge;
    const width = this.#width;
    for (let x = 1, at = y * width + 1; x < width - 1; x++, at++) {
      if (isOnEdge[at]) continue;
      const before = nearest[at + toDone - 1];
      const facing = nearest[at + toDone];
      const after = nearest[at + toDone + 1];
      if (facing !== NONE) this.#offer(facing, at, x, y);
      if (before !== NONE && before !== facing) this.#offer(before, at, x, y);
      if (after !== NONE && after !== facing) this.#offer(after, at, x, y);
      if (nearest[at - 1] !== NONE && nearest[at - 1] !== nearest[at]) this.#offer(nearest[at - 1], at, x, y);
    }
    for (let x = width - 2, at = y * width + x; x > 0; x--, at--) {
      if (nearest[at + 1] !== NONE && nearest[at + 1] !== nearest[at] && !isOnEdge[at]) this.#offer(nearest[at + 1], at, x, y);
    }
  }

  #offer(piece: number, at: number, x: number, y: number): void {
    const pieces = this.#pieces;
    const toX = x - pieces[piece + PIECE.x];
    const toY = y - pieces[piece + PIECE.y];
    const across = toX * pieces[piece + PIECE.normalX] + toY * pieces[piece + PIECE.normalY];
    const past = Math.max(Math.abs(toX * pieces[piece + PIECE.normalY] - toY * pieces[piece + PIECE.normalX]) - HALF_PIECE, 0);
    const square = across * across + past * past;
    if (square >= this.squares[at]) return;
    this.squares[at] = square;
    this.#nearest[at] = piece;
  }
}
