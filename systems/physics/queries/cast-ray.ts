import { vec3d } from 'wgpu-matrix';
import type { World } from '../../../engine/ecs/world.ts';
import { catchUp } from '../catch-up.ts';
import type { Tag } from '../tag.ts';
import { follow, readLine } from './follow.ts';
import { FirstMeeting } from './meetings.ts';
import { type Cast, type CastOptions, exitForMatter, exitForSight } from './query.ts';

/** For `castRay`. */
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
  const meeting = new FirstMeeting(world);
  let tag: Tag | undefined;
  const cast = follow(world, line, options.windows ? exitForSight : exitForMatter, (stretch) => {
    tag = meeting.find(stretch, options);
    if (!tag) return undefined;
    const { gone, normal } = meeting;
    const point = vec3d.addScaled(stretch.from, stretch.along, gone);
    return { gone, hit: { entity: tag.part.entity, body: tag.name, room: stretch.room || null, point, normal } };
  });
  return { tag, ...cast };
}
