import { GlobalTransform } from '../../../components/transform.ts';
import type { Entity } from '../../../engine/ecs/entity.ts';
import type { World } from '../../../engine/ecs/world.ts';
import { TransomError } from '../../../engine/error.ts';
import { ORIGIN } from '../../../engine/math/matrix.ts';
import { globalMatrix } from '../poses.ts';
import { readPoint, readRoom, type Vector } from './query.ts';

/** A point in a room. `null` is the default room. */
export interface Place {
  readonly room: Entity | null;
  readonly position: Vector;
}

/** A place that has been checked. The default room is `NO_ENTITY`. */
export interface Located {
  readonly room: Entity;
  readonly position: Float64Array;
}

/** An entity is at its origin. `GlobalTransform` must be current. */
export function locate(world: World, path: string, place: Place | Entity): Located {
  if (typeof place !== 'number') {
    return { room: readRoom(world, `${path}.room`, place?.room), position: readPoint(`${path}.position`, place?.position) };
  }
  world.handle(place);
  if (!world.has(place, GlobalTransform)) {
    throw new TransomError({ code: 'invalid-value', entity: place, field: path, message: 'It is nowhere.', fix: 'Give it a Transform.' });
  }
  return { room: world.columns(GlobalTransform).room[place], position: globalMatrix(world, place).slice(ORIGIN, ORIGIN + 3) };
}
