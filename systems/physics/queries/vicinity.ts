import { vec3d } from 'wgpu-matrix';
import { type Entity, NO_ENTITY } from '../../../engine/ecs/entity.ts';
import type { World } from '../../../engine/ecs/world.ts';
import { vector3 } from '../../../engine/math/vector.ts';
import { empty } from '../../../engine/pool.ts';
import { Spaces } from '../space.ts';
import type { Tag } from '../tag.ts';
import type { Stretch } from './follow.ts';
import { isThereFor, type QueryFilter } from './query.ts';

/** With no more colliders than this in a room, trying each is quicker than asking Rapier which to try. */
const FEW = 40;

/** The colliders in a ball, found once for the many short rays that stay inside it. It is good until anything moves. */
export class Vicinity {
  readonly tags: Tag[] = [];
  readonly #world: World;
  readonly #centre = vector3();
  readonly #point = vector3();
  #room = NO_ENTITY;
  #radius = 0;

  constructor(world: World) {
    this.#world = world;
  }

  /** The rays must have the same filter. */
  gather(room: Entity, centre: Float64Array, radius: number, filter: QueryFilter): void {
    const space = this.#world.resource(Spaces).byRoom.get(room);
    this.#room = room;
    this.#centre.set(centre);
    this.#radius = radius;
    empty(this.tags);
    if (!space) return;
    for (const tag of space.common.size <= FEW ? space.common : space.near(centre, radius)) {
      if (this.#mayHold(tag) && isThereFor(this.#world, tag, filter)) this.tags.push(tag);
    }
  }

  holds({ room, from, along, reach }: Stretch): boolean {
    const end = vec3d.addScaled(from, along, reach, this.#point);
    return room === this.#room && Math.max(vec3d.distance(from, this.#centre), vec3d.distance(end, this.#centre)) <= this.#radius;
  }

  #mayHold({ solid, copy }: Tag): boolean {
    if (!solid) return copy?.isNear(this.#centre, this.#radius / 2) ?? false;
    const { pose, half } = solid.form;
    const local = pose.localPoint(this.#centre, this.#point);
    for (let lane = 0; lane < 3; lane++) if ((Math.abs(local[lane]) - half[lane]) * pose.scale > this.#radius) return false;
    return true;
  }
}
