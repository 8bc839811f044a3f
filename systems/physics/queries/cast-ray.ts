import type * as R from '@dimforge/rapier3d-compat';
import { vec3d } from 'wgpu-matrix';
import type { World } from '../../../engine/ecs/world.ts';
import type { Opening } from '../../portals/opening.ts';
import { catchUp } from '../catch-up.ts';
import { fromXyz, xyz } from '../rapier.ts';
import { FLUSH } from '../scenery/seam.ts';
import { type Space, Spaces } from '../space.ts';
import type { Tag } from '../tag.ts';
import { follow, readLine } from './follow.ts';
import { type Cast, type CastOptions, exitForMatter, exitForSight, passes } from './query.ts';

export interface RayOptions extends CastOptions {
  /** Whether it passes view-only links, as sight does. By default they are not there. */
  readonly windows?: boolean;
}

/** Follows a ray through apertures to the first collider that it meets. One that starts inside a convex collider meets it at once. */
export function castRay(world: World, options: RayOptions): Cast {
  catchUp(world);
  const { tag: _, ...cast } = traceRay(world, options);
  return cast;
}

/** The world must have been caught up with. */
export function traceRay(world: World, options: RayOptions): Cast & { readonly tag?: Tag } {
  const line = readLine(world, 'castRay', options);
  let tag: Tag | undefined;
  const cast = follow(world, line, options.windows ? exitForSight : exitForMatter, ({ room, from, along, reach, wayIn, wayOut }) => {
    const space = world.resource(Spaces).byRoom.get(room);
    const found = space && firstHit(space, clearOf(wayIn, from), along, reach, (met) => passes(world, met, options));
    if (!found) return undefined;
    const point = vec3d.addScaled(from, along, found.distance);
    if (wayOut && isOn(wayOut, point)) return undefined;
    tag = found.tag;
    return { gone: found.distance, hit: { entity: tag.part.entity, body: tag.name, room: room || null, point, normal: found.normal } };
  });
  return { ...cast, tag };
}

/** An aperture wins against a wall in its own plane, going in and coming out. */
function isOn({ simulated: { pose }, halfSpan }: Opening, point: Float64Array): boolean {
  return pose.localPoint(point)[2] <= FLUSH * halfSpan;
}

function clearOf(exit: Opening | undefined, point: Float64Array): Float64Array {
  return exit ? vec3d.add(point, exit.simulated.pose.vector([0, 0, FLUSH * exit.halfSpan])) : point;
}

interface Found {
  readonly tag: Tag;
  readonly distance: number;
  readonly normal: Float64Array;
}

function firstHit(space: Space, from: Float64Array, along: Float64Array, reach: number, accepts: (tag: Tag) => boolean): Found | undefined {
  const ray = new space.rapier.Ray(xyz(from), xyz(along));
  const hits: [Tag, R.RayIntersection | null][] = [];
  space.placeColliders();
  // The game's filter is called afterwards: Rapier swallows what a callback throws.
  space.physics.intersectionsWithRay(ray, reach, true, (hit) => {
    const tag = space.tagOf(hit.collider.handle);
    if (!space.fresh.has(tag)) hits.push([tag, hit]);
    return true;
  });
  for (const tag of space.fresh) hits.push([tag, tag.collider.castRayAndGetNormal(ray, reach, true)]);
  return hits
    .flatMap(([tag, hit]) => (hit ? [{ tag, distance: hit.timeOfImpact, normal: facing(fromXyz(hit.normal), along) }] : []))
    .sort((a, b) => a.distance - b.distance || a.tag.part.entity - b.tag.part.entity)
    .find(({ tag, distance }) => isThere(tag, vec3d.addScaled(from, along, distance)) && accepts(tag));
}

/** Rapier gives no normal from inside a collider. */
function facing(normal: Float64Array, along: Float64Array): Float64Array {
  return vec3d.length(normal) > 0 ? normal : vec3d.negate(along);
}

/** The part of a copy that is behind one of its gates is in another room. */
function isThere({ copy }: Tag, point: Float64Array): boolean {
  if (!copy) return true;
  const { gates, isRemote } = copy.sheet;
  return !isRemote && gates.every(({ opening }) => opening.simulated.pose.localPoint(point)[2] >= 0);
}
