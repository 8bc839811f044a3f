import { vec3d } from 'wgpu-matrix';
import { Similarity } from '../../../../engine/math/similarity.ts';
import { clamp, vector3 } from '../../../../engine/math/vector.ts';
import { ON_PLANE, type Opening, through } from '../../../portals/opening.ts';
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

  constructor(entry: Opening, exit: Opening, isExitInTheWay: boolean) {
    this.entry = entry;
    this.exit = exit;
    this.near = entry.simulated.pose;
    this.far = through(entry, exit, 'simulated', new Similarity()).times(this.near);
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
  tautSpot(before: Float64Array, after: Float64Array): Float64Array {
    const straight = vec3d.lerp(before, after, shareOf(Math.abs(before[2]), Math.abs(after[2])));
    if (this.entry.contains(straight[0], straight[1]) && !this.mustGoRound(after)) return vector3(straight[0], straight[1]);
    const spots = this.#rim.map((corner, i, rim) => tautOnEdge(corner, rim[(i + 1) % rim.length], before, after));
    const lengths = spots.map((spot) => lengthBy(before, spot, after));
    return spots[lengths.indexOf(Math.min(...lengths))];
  }
}

export function lengthBy(before: Float64Array, spot: Float64Array, after: Float64Array): number {
  return vec3d.distance(before, spot) + vec3d.distance(spot, after);
}

/** Swung about the edge into one plane, the two legs make a straight line. */
function tautOnEdge(from: Float64Array, to: Float64Array, before: Float64Array, after: Float64Array): Float64Array {
  const edge = vec3d.subtract(to, from);
  const [a, b] = [before, after].map((point) => {
    const along = vec3d.dot(vec3d.subtract(point, from), edge) / vec3d.lengthSq(edge);
    return { along, away: vec3d.distance(point, vec3d.addScaled(from, edge, along)) };
  });
  return vec3d.addScaled(from, edge, clamp(a.along + (b.along - a.along) * shareOf(a.away, b.away), 0, 1));
}

function shareOf(first: number, second: number): number {
  return first > 0 ? first / (first + second) : 0;
}
