import { vec3d } from 'wgpu-matrix';
import { type Entity, NO_ENTITY } from '../../../../engine/ecs/entity.ts';
import type { World } from '../../../../engine/ecs/world.ts';
import type { Opening } from '../../../../systems/portals/opening.ts';
import { Openings } from '../../../../systems/portals/openings.ts';
import { rimOf } from '../../../../systems/portals/outline.ts';
import { LINE_LANES } from '../overlays/figures.ts';
import type { Guide } from '../overlays/guides.ts';
import { GLYPH_LIFT, type Marker } from '../overlays/markers.ts';
import { drawnOrigin, drawnRoom } from './hit-meshes.ts';
import { nearestBetween } from './ray.ts';
import { type Pixel, pixelsBetween, type Sight } from './sight.ts';
import { depthOfOpening, FLUSH, type Leg, trace } from './trace.ts';

export interface Picked {
  readonly entity: Entity;
  /** The one in which it was seen. */
  readonly sight: Sight;
}

export interface Pickable {
  readonly markers: readonly Marker[];
  readonly guides: readonly Guide[];
  /** `outlines` leaves the middle of one that has a view to whatever is beyond. */
  readonly apertures: 'none' | 'outlines' | 'whole';
}

/** How far the pointer may miss by, in pixels. */
const REACH = { marker: 13, outline: 6 };

/** What a click on a pixel means. In each view a marker comes before a line, that before an aperture's face, and that before a surface. */
export function pick(world: World, pixel: Pixel, { markers, guides, apertures }: Pickable): Picked | undefined {
  const legs = trace(world, pixel);
  for (const leg of legs) {
    const openings = apertures === 'none' ? [] : [...world.resource(Openings).drawn.in(leg.sight.room ?? NO_ENTITY)];
    const isWhole = apertures === 'whole' || leg === legs.at(-1);
    const entity =
      least(markers, (marker) => missOfMarker(world, marker, leg, pixel))?.entity ??
      least(openings, (opening) => missOfOutline(opening, leg, pixel))?.entity ??
      least(guides, (guide) => missOfGuide(guide, leg, pixel))?.entity ??
      least(openings, (opening) => (isWhole || !opening.exitAt('drawn') ? depthOfFace(opening, leg) : Infinity))?.entity ??
      leg.hit?.entity;
    if (entity) return { entity, sight: leg.sight };
  }
  return undefined;
}

function missOfMarker(world: World, { entity }: Marker, leg: Leg, pixel: Pixel): number {
  return drawnRoom(world, entity) === leg.sight.room ? missOf(drawnOrigin(world, entity), leg, pixel, REACH.marker) : Infinity;
}

function missOfOutline(opening: Opening, leg: Leg, pixel: Pixel): number {
  const corners = rimOf(opening, 'inside').map((corner) => opening.drawn.pose.point(corner));
  const nearest = corners.map((corner, i) => nearestBetween(leg.ray, corner, corners[(i + 1) % corners.length]));
  return Math.min(...nearest.map((point) => missOf(point, leg, pixel, REACH.outline)));
}

function missOfGuide({ room, figure, matrix }: Guide, leg: Leg, pixel: Pixel): number {
  const endAt = (lane: number): Float64Array => vec3d.transformMat4(figure.subarray(lane), matrix);
  const starts = Array.from({ length: room === leg.sight.room ? figure.length / LINE_LANES : 0 }, (_, line) => line * LINE_LANES);
  const nearest = starts.map((start) => nearestBetween(leg.ray, endAt(start), endAt(start + LINE_LANES / 2)));
  return Math.min(...nearest.map((point) => missOf(point, leg, pixel, REACH.outline)));
}

/** The leg ends beside the point and not on it, so on a slanting wall the point may be a little deeper and still show. */
function missOf(point: Float64Array, { sight, from, to }: Leg, pixel: Pixel, reach: number): number {
  const [depth, miss] = [sight.depthOf(point), pixelsBetween(sight.pixelOf(point), pixel)];
  return miss <= reach && depth > from * (1 + FLUSH) && depth * (1 - GLYPH_LIFT) < to ? miss : Infinity;
}

/** From behind, one that leads somewhere is only an outline. */
function depthOfFace(opening: Opening, { sight, ray, from, to }: Leg): number {
  if (opening.exitAt('drawn') && opening.drawn.pose.localPoint(sight.eye.position)[2] < 0) return Infinity;
  const depth = depthOfOpening(opening, ray);
  return depth > from * (1 + FLUSH) && depth * (1 - FLUSH) <= to ? depth : Infinity;
}

/** Nothing if every measure is `Infinity`. */
export function least<Item>(items: Iterable<Item>, measure: (item: Item) => number): Item | undefined {
  let [best, lowest]: [Item | undefined, number] = [undefined, Infinity];
  for (const item of items) {
    const value = measure(item);
    if (value < lowest) [best, lowest] = [item, value];
  }
  return best;
}
