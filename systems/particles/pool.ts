/**
 * Where each of a particle's numbers lies. Vectors are in its room's coordinates. They are 64-bit floats,
 * so that a room far from its origin gives the same paths as any other.
 */
export const POSITION = 0;
export const VELOCITY = 3;
/** The whole pull on it, of which it feels its emitter's share. It follows the room's unless `CARRIES_GRAVITY` is 1. */
export const GRAVITY = 6;
export const CARRIES_GRAVITY = 9;
/** Its room's metres for each of its own: the emitter's scale, times those of the links that it has passed. */
export const SCALE = 10;
export const ROOM = 11;
export const AGE = 12;
export const LIFETIME = 13;
export const SIZE = 14;
export const ANGLE = 15;
export const SPIN = 16;
/** From 0 to 1: where in a sheet it starts, if that is random. */
export const FIRST_FRAME = 17;
/** The aperture whose front it has just reached, and the entry that it came by, or none if it came from behind. */
export const LEAVING = 18;
export const CAME_BY = 19;
export const LANES = 20;

const FEWEST = 16;

/** One emitter's live particles, packed in no particular order. A particle is known by where its lanes start. */
export class Pool {
  count = 0;
  data = new Float64Array(0);

  /** Makes room for one more at the end, which joins the others when `count` is raised. It may replace `data`. */
  draft(): number {
    const at = this.count * LANES;
    if (at === this.data.length) {
      const larger = new Float64Array(Math.max(2 * at, FEWEST * LANES));
      larger.set(this.data);
      this.data = larger;
    }
    return at;
  }

  clear(): void {
    this.count = 0;
    this.data = new Float64Array(0);
  }

  /** The last takes its place. */
  remove(at: number): void {
    const last = --this.count * LANES;
    this.data.copyWithin(at, last, last + LANES);
  }
}

export function readLanes(data: Float64Array, at: number, out: Float64Array): Float64Array {
  for (let lane = 0; lane < 3; lane++) out[lane] = data[at + lane];
  return out;
}

export function writeLanes(vector: Float64Array, data: Float64Array, at: number): void {
  for (let lane = 0; lane < 3; lane++) data[at + lane] = vector[lane];
}
