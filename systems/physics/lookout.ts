import { vec3d } from 'wgpu-matrix';
import { Timing } from '../../engine/app/time.ts';
import type { Entity } from '../../engine/ecs/entity.ts';
import type { World } from '../../engine/ecs/world.ts';
import { OFFSET, openPlane, planeOf } from '../../engine/math/plane.ts';
import { vector3 } from '../../engine/math/vector.ts';
import type { Opening } from '../portals/opening.ts';
import { type OpeningIndex, Openings } from '../portals/openings.ts';
import type { Body } from './body.ts';

/** An aperture's plane as plain numbers, which are several times quicker to read than its pose. */
interface Front {
  readonly opening: Opening;
  readonly x: number;
  readonly y: number;
  readonly z: number;
  readonly offset: number;
}

/** A quick test, which spares most bodies the search for their sheets. No aperture may move while it is in use. */
export class Lookout {
  readonly #openings: OpeningIndex;
  readonly #seconds: number;
  readonly #rooms = new Map<Entity, Front[]>();
  readonly #plane = openPlane();
  readonly #centre = vector3();

  constructor(world: World) {
    this.#openings = world.resource(Openings);
    this.#seconds = world.resource(Timing).step;
  }

  /** False only if the body has nothing to do with any aperture, and will not have in the coming step. */
  mayConcern(body: Body): boolean {
    if (body.isEngaged || body.tethers.length + body.lodging.length + body.thresholds.length > 0) return true;
    const { home } = body;
    const fronts = this.#frontsIn(home.space.room);
    const position = this.#centre;
    const clearance = home.space.roll.sphereOf(home, this.#seconds, position);
    for (const { opening, x, y, z, offset } of fronts) {
      if (x * position[0] + y * position[1] + z * position[2] + offset > clearance) continue;
      const { pose } = opening.simulated;
      const reach = clearance + vec3d.distance(pose.position, opening.previous.pose.position);
      if (vec3d.distance(pose.position, position) <= reach + 2 * opening.halfSpan * pose.scale) return body.build.isTraveler;
    }
    return false;
  }

  #frontsIn(room: Entity): Front[] {
    const known = this.#rooms.get(room);
    if (known) return known;
    const fronts = [...this.#openings.simulated.in(room)].map((opening) => {
      const plane = planeOf(opening.simulated.pose, 1, this.#plane);
      // Nothing is clear of the plane of one that is moving.
      return { opening, x: plane[0], y: plane[1], z: plane[2], offset: this.#openings.moving.has(opening) ? -Infinity : plane[OFFSET] };
    });
    this.#rooms.set(room, fronts);
    return fronts;
  }
}
