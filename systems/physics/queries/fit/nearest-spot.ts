import { vec2d } from 'wgpu-matrix';
import { vector3 } from '../../../../engine/math/vector.ts';
import { type Outline, reachOf, rimOf } from '../../../portals/outline.ts';
import { edgesOf, heightOver, type Patch, type Side, sidesOf, turnOf } from './patch.ts';

export interface Search {
  readonly outline: Outline;
  readonly nudge: number;
  /** An overlap no deeper than this is a touch. */
  readonly grain: number;
}

/** Where the outline's centre may not be: a patch, grown by the outline. */
type Zone = readonly Side[];

/**
 * The nearest place to the origin at which an outline overlaps no patch, and to which its centre slides without crossing a fence.
 * That is the origin, the foot of a zone's side, or a point where two sides meet. Only zones that get in the way are ever crossed.
 */
export function nearestSpot(search: Search, patches: readonly Patch[], fences: readonly Patch[] = []): Float64Array | undefined {
  const { outline, nudge, grain } = search;
  const ownSides = sidesOf(rimOf(outline, 'outside'));
  const zones = patches.map((patch) => grow(patch, [...sidesOf(patch), ...ownSides], outline));
  const met: Zone[] = [];
  const isFree = (spot: Float64Array): boolean => vec2d.length(spot) <= nudge + grain && met.every((zone) => depthIn(zone, spot) <= grain);
  let spots = [vector3()];
  while (spots.length > 0) {
    const [nearest] = spots;
    const worst = zones.reduce((a, b) => (depthIn(b, nearest) > depthIn(a, nearest) ? b : a), zones[0]);
    if (!worst || depthIn(worst, nearest) <= grain) return nearest;
    met.push(worst);
    const sides = met.flat();
    const added = worst.flatMap((side) => [footOf(side), ...sides.map((other) => meetingOf(side, other))].filter(isFree));
    spots = [...spots.filter(isFree), ...added.filter((spot) => !fences.some((fence) => isBeyond(fence, spot)))];
    spots.sort((a, b) => vec2d.length(a) - vec2d.length(b));
  }
  return undefined;
}

function grow(patch: Patch, directions: readonly Side[], outline: Outline): Zone {
  return directions.map(({ x, y }) => {
    const farthest = Math.max(...patch.map((corner) => x * corner[0] + y * corner[1]));
    return { x, y, limit: farthest + reachOf(outline, x, y) };
  });
}

function depthIn(zone: Zone, spot: Float64Array): number {
  return zone.reduce((least, side) => Math.min(least, -heightOver(side, spot)), Infinity);
}

function footOf({ x, y, limit }: Side): Float64Array {
  return vector3(x * limit, y * limit);
}

/** Parallel sides meet at no finite point, which no nudge reaches. */
function meetingOf(a: Side, b: Side): Float64Array {
  const skew = a.x * b.y - a.y * b.x;
  return vector3((a.limit * b.y - b.limit * a.y) / skew, (a.x * b.limit - b.x * a.limit) / skew);
}

/** Whether the line from the origin to a spot goes into a patch. */
function isBeyond(fence: Patch, spot: Float64Array): boolean {
  const origin = vector3();
  return edgesOf(fence).some(
    ([from, to]) =>
      turnOf(from, to, origin) < 0 && turnOf(from, to, spot) > 0 && turnOf(origin, spot, from) * turnOf(origin, spot, to) <= 0,
  );
}
