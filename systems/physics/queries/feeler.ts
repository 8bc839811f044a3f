import { vec3d } from 'wgpu-matrix';
import type { Entity } from '../../../engine/ecs/entity.ts';
import type { World } from '../../../engine/ecs/world.ts';
import type { Similarity } from '../../../engine/math/similarity.ts';
import { vector3 } from '../../../engine/math/vector.ts';
import type { Tag } from '../tag.ts';
import { Trail } from './follow.ts';
import { FirstMeeting } from './meetings.ts';
import { DEFAULT_HOPS, exitForMatter, type QueryFilter } from './query.ts';
import type { Vicinity } from './vicinity.ts';

/** A ray for the engine to cast in every step. It checks nothing, keeps no path, and holds where it ended until it is next cast. */
export class Feeler {
  /** In the first room's metres. */
  distance = 0;
  /** In the last room. */
  readonly point = vector3();
  readonly normal: Float64Array;
  /** From the first room's coordinates to that one's. */
  readonly through: Similarity;
  /** Apertures that it does not go through. */
  barred: readonly Entity[] | undefined;
  readonly #vicinity: Vicinity;
  readonly #trail: Trail;
  readonly #meeting: FirstMeeting;

  constructor(world: World, vicinity: Vicinity) {
    this.#vicinity = vicinity;
    this.#trail = new Trail(world, (opening) => (this.barred?.includes(opening.entity) ? null : exitForMatter(opening)));
    this.#meeting = new FirstMeeting(world);
    this.normal = this.#meeting.normal;
    this.through = this.#trail.through;
  }

  get room(): Entity {
    return this.#trail.room;
  }

  /** `direction` is a unit. The world must have been caught up with, and the vicinity gathered since. */
  cast(room: Entity, origin: Float64Array, direction: Float64Array, maxDistance: number, filter: QueryFilter): Tag | undefined {
    const trail = this.#trail.begin(room, origin, direction, maxDistance);
    let tag = this.#meeting.find(trail, filter, this.#vicinity);
    for (let hops = 0; !tag && trail.wayOut && hops < DEFAULT_HOPS; hops++) tag = this.#meeting.find(trail.next(), filter);
    const gone = tag ? this.#meeting.gone : trail.reach;
    vec3d.addScaled(trail.from, trail.along, gone, this.point);
    this.distance = trail.before + gone / trail.through.scale;
    return tag;
  }
}
