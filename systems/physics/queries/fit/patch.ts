// Flat convex geometry in the plane of a surface. Points have three lanes, of which the last is ignored.
import { vec2d } from 'wgpu-matrix';
import { Polygon } from '../../../../engine/math/polygon.ts';
import { cornersOf } from '../../../../engine/math/polytope.ts';

/** The corners of a convex polygon, counter-clockwise. Two corners make a line, which is what an upright triangle leaves. */
export type Patch = readonly Float64Array[];

/** Inside is where `x * px + y * py < limit`, and (x, y) is a unit. */
export interface Side {
  readonly x: number;
  readonly y: number;
  readonly limit: number;
}

export function heightOver({ x, y, limit }: Side, point: Float64Array): number {
  return x * point[0] + y * point[1] - limit;
}

export function edgesOf(patch: Patch): [from: Float64Array, to: Float64Array][] {
  return patch.length < 2 ? [] : patch.map((from, i) => [from, patch[(i + 1) % patch.length]]);
}

export function sidesOf(patch: Patch): Side[] {
  return edgesOf(patch).flatMap(([from, to]) => {
    const length = vec2d.distance(from, to);
    const [x, y] = [(to[1] - from[1]) / length, (from[0] - to[0]) / length];
    return length > 0 ? [{ x, y, limit: x * from[0] + y * from[1] }] : [];
  });
}

/** Positive when the way from `a` by `b` to `c` turns left. */
export function turnOf(a: Float64Array, b: Float64Array, c: Float64Array): number {
  return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
}

/** The convex hull. Points within `grain` of each other are one, since an edge between them would point anywhere. */
export function patchRound(points: readonly Float64Array[], grain: number): Patch {
  const sorted = points
    .filter((point, i) => points.findIndex((other) => vec2d.distance(point, other) <= grain) === i)
    .sort((a, b) => a[0] - b[0] || a[1] - b[1]);
  return sorted.length < 3 ? sorted : [...halfHull(sorted), ...halfHull(sorted.toReversed())];
}

function halfHull(sorted: readonly Float64Array[]): Float64Array[] {
  const chain: Float64Array[] = [];
  for (const point of sorted) {
    while (chain.length > 1 && turnOf(chain[chain.length - 2], chain[chain.length - 1], point) <= 0) chain.pop();
    chain.push(point);
  }
  return chain.slice(0, -1);
}

export function polygonOf(points: readonly Float64Array[]): Polygon {
  return points.reduce((polygon, [x, y, z]) => polygon.add(x, y, z), new Polygon());
}

/** The parts of `whole` that no cover covers. Cracks narrower than `sliver` do not count. */
export function gapsIn(whole: Patch, covers: readonly Patch[], sliver: number): Patch[] {
  let gaps = [whole];
  for (const sides of covers.map(sidesOf)) gaps = gaps.flatMap((gap) => without(gap, sides, sliver));
  return gaps;
}

function without(patch: Patch, sides: readonly Side[], sliver: number): Patch[] {
  if (sides.some((side) => patch.every((corner) => heightOver(side, corner) >= 0))) return [patch];
  const rest = polygonOf(patch);
  const pieces = sides.map(({ x, y, limit }) => {
    const outside = rest.copy(new Polygon()).clip(x, y, 0, -limit);
    rest.clip(-x, -y, 0, limit);
    return outside;
  });
  return rest.count < 3 ? [patch] : pieces.filter((piece) => widthOf(piece) > sliver).map(cornersOf);
}

/** Exact for a long strip, and within a factor of two for any convex shape. */
function widthOf(polygon: Polygon): number {
  const perimeter = edgesOf(cornersOf(polygon)).reduce((sum, [from, to]) => sum + vec2d.distance(from, to), 0);
  return perimeter > 0 ? (2 * polygon.signedArea()) / perimeter : 0;
}
