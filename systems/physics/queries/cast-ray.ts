import type * as R from '@dimforge/rapier3d-compat';
import { vec3d } from 'wgpu-matrix';
import { NO_ENTITY } from '../../../engine/ecs/entity.ts';
import type { World } from '../../../engine/ecs/world.ts';
import type { Opening } from '../../portals/opening.ts';
import { Openings } from '../../portals/openings.ts';
import { Sweep } from '../../portals/sweep.ts';
import { catchUp } from '../catch-up.ts';
import { fromXyz, xyz } from '../rapier.ts';
import type { Hop } from '../route.ts';
import { FLUSH } from '../scenery/seam.ts';
import { type Space, Spaces } from '../space.ts';
import type { Tag } from '../tag.ts';
import { type Cast, type CastOptions, exitForMatter, type Hit, passes, readCast, type Segment } from './query.ts';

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
  const { origin, direction, length, maxHops } = readCast('castRay', options);
  const router = { route: (opening: Opening) => (options.windows ? opening.exitAt('simulated') : exitForMatter(opening)) };
  const sweep = new Sweep(world.resource(Openings), 'simulated', 'simulated');
  const segments: Segment[] = [];
  const hops: Hop[] = [];
  sweep.begin(options.room ?? NO_ENTITY, origin, vec3d.addScaled(origin, direction, length));
  for (;;) {
    const { room, time: startTime } = sweep;
    const through = sweep.through.copy();
    const along = through.direction(direction);
    const from = vec3d.addScaled(through.point(origin), along, startTime * length * through.scale);
    const wayIn = hops.length > 0 ? sweep.exit : undefined;
    const wayOut = sweep.next(router) ? sweep.entry : undefined;
    const reach = ((wayOut ? sweep.time : 1) - startTime) * length * through.scale;

    const space = world.resource(Spaces).byRoom.get(room);
    const found = space && firstHit(space, clearOf(wayIn, from), along, reach, (tag) => passes(world, tag, options));
    const isHit = found !== undefined && !(wayOut && isOn(wayOut, vec3d.addScaled(from, along, found.distance)));
    const gone = isHit ? found.distance : reach;
    const to = vec3d.addScaled(from, along, gone);
    segments.push({ room: room || null, from, to });
    if (isHit || !wayOut || hops.length === maxHops) {
      const hit: Hit | null = isHit
        ? { entity: found.tag.part.entity, body: found.tag.name, room: room || null, point: to, normal: found.normal }
        : null;
      return { hit, distance: startTime * length + gone / through.scale, segments, hops, through, tag: isHit ? found.tag : undefined };
    }
    hops.push({ entry: wayOut.entity, exit: sweep.exit.entity });
  }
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
