import { vec3d } from 'wgpu-matrix';
import { Similarity } from '../../../engine/math/similarity.ts';
import { clamp, vector3 } from '../../../engine/math/vector.ts';
import { type Moment, ON_PLANE, type Opening, through } from '../opening.ts';
import { rimOf } from '../outline.ts';

/** A link, taken one way. Spots are in the entry's own coordinates, in which the far room lies behind the plane. */
export class Doorway {
  readonly entry: Opening;
  readonly exit: Opening;
  /** From those coordinates to the near room's, and to the far room's. */
  readonly near: Similarity;
  readonly far: Similarity;
  readonly scale: number;
  /** To get behind an exit that leads somewhere itself, one must go round it. */
  readonly #isExitInTheWay: boolean;
  readonly #rim: Float64Array[];
  readonly #spot = vector3();

  constructor(entry: Opening, exit: Opening, moment: Moment, isExitInTheWay: boolean) {
    this.entry = entry;
    this.exit = exit;
    this.near = entry[moment].pose;
    this.far = through(entry, exit, moment, new Similarity()).times(this.near);
    this.scale = this.far.scale / this.near.scale;
    this.#isExitInTheWay = isExitInTheWay;
    this.#rim = rimOf(entry, 'inside');
  }

  /** The middle, and up to eight points round the rim. */
  get landmarks(): Float64Array[] {
    const rim = this.#rim;
    const round = this.entry.isEllipse
      ? rim.filter((_, i) => i % (rim.length / 8) === 0)
      : rim.flatMap((corner, i) => [corner, vec3d.midpoint(corner, rim[(i + 1) % rim.length])]);
    return [vector3(), ...round];
  }

  mustGoRound(after: Float64Array): boolean {
    return this.#isExitInTheWay && after[2] > ON_PLANE;
  }

  /** The spot at which the way from one point to another is shortest. */
  tautSpot(before: Float64Array, after: Float64Array, out: Float64Array = vector3()): Float64Array {
    vec3d.lerp(before, after, shareOf(Math.abs(before[2]), Math.abs(after[2])), out)[2] = 0;
    if (this.entry.contains(out[0], out[1]) && !this.mustGoRound(after)) return out;
    const rim = this.#rim;
    let least = Infinity;
    for (let i = 0; i < rim.length; i++) {
      const length = lengthBy(before, tautOnEdge(rim[i], rim[(i + 1) % rim.length], before, after, this.#spot), after);
      if (length < least) out.set(this.#spot);
      least = Math.min(least, length);
    }
    return out;
  }
}

export function lengthBy(before: Float64Array, spot: Float64Array, after: Float64Array): number {
  return vec3d.distance(before, spot) + vec3d.distance(spot, after);
}

/** Swung about the edge into one plane, the two legs make a straight line. */
function tautOnEdge(from: Float64Array, to: Float64Array, before: Float64Array, after: Float64Array, out: Float64Array): Float64Array {
  const first = shareAlong(from, to, before);
  const second = shareAlong(from, to, after);
  const firstAway = vec3d.distance(before, vec3d.lerp(from, to, first, out));
  const secondAway = vec3d.distance(after, vec3d.lerp(from, to, second, out));
  return vec3d.lerp(from, to, clamp(first + (second - first) * shareOf(firstAway, secondAway), 0, 1), out);
}

/** How far along an edge in the XY plane a point lies, from 0 at its start to 1 at its end. */
function shareAlong(from: Float64Array, to: Float64Array, point: Float64Array): number {
  return ((point[0] - from[0]) * (to[0] - from[0]) + (point[1] - from[1]) * (to[1] - from[1])) / vec3d.distanceSq(from, to);
}

function shareOf(first: number, second: number): number {
  return first > 0 ? first / (first + second) : 0;
}
