import { vec3d } from 'wgpu-matrix';
import { Timing } from '../../engine/app/time.ts';
import type { World } from '../../engine/ecs/world.ts';
import { OFFSET, openPlane, planeOf } from '../../engine/math/plane.ts';
import { Openings } from '../portals/openings.ts';
import type { Body } from './body.ts';
import type { Space } from './space.ts';

/** A quick search, which spares most bodies the one for their sheets. Adds each waking body of the room that an aperture may concern. */
export function lookOut(world: World, { room, roll }: Space, found: Set<Body>): void {
  const { simulated, moving } = world.resource(Openings);
  const plane = openPlane();
  roll.fit(world.resource(Timing).step);
  for (const opening of simulated.in(room)) {
    const { pose } = opening.simulated;
    planeOf(pose, 1, plane);
    // Nothing is clear of the plane of one that is moving.
    if (moving.has(opening)) plane[OFFSET] = -Infinity;
    const radius = 2 * opening.halfSpan * pose.scale + vec3d.distance(pose.position, opening.previous.pose.position);
    roll.findApproaching(plane, { centre: pose.position, radius }, found);
  }
  roll.findEntangled(found);
}
