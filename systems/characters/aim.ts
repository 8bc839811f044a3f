import { FirstPerson } from '../../components/first-person.ts';
import { GlobalTransform } from '../../components/transform.ts';
import type { Entity } from '../../engine/ecs/entity.ts';
import type { World } from '../../engine/ecs/world.ts';
import { MATRIX_LANES } from '../../engine/math/matrix.ts';
import { pitch } from '../../engine/math/rotation.ts';
import type { Similarity } from '../../engine/math/similarity.ts';
import { vector3 } from '../../engine/math/vector.ts';
import { poseAt } from '../physics/box.ts';
import { catchUp } from '../physics/catch-up.ts';
import { readPose, stretchOf } from '../physics/poses.ts';
import type { Hop, Route } from '../physics/route.ts';
import { Journeys } from '../portals/journey.ts';
import { Openings } from '../portals/openings.ts';
import { Sweep } from '../portals/sweep.ts';
import { rootOf } from '../transform/hierarchy.ts';

/** A ray that is ready for `castRay`. */
export interface Aim {
  readonly room: Entity | null;
  readonly origin: Float64Array;
  readonly direction: Float64Array;
  /** The top of the picture. */
  readonly up: Float64Array;
  readonly ignore: readonly Entity[];
}

/** Where an entity is looking: from the head of a `FirstPerson`, or else along its own -Z. The head may be through a portal already. */
export function aimOf(world: World, entity: Entity): Aim {
  catchUp(world);
  const { room, pose } = locateHead(world, entity);
  const ignore = [rootOf(world, entity)];
  return { room: room || null, origin: pose.position, direction: pose.direction([0, 0, -1]), up: pose.direction([0, 1, 0]), ignore };
}

/** In the entity's own room, wherever that puts it. */
export function headOf(world: World, entity: Entity): Similarity {
  world.get(entity, GlobalTransform);
  const pose = readPose(world, entity);
  if (!world.has(entity, FirstPerson)) return pose;
  const player = world.get(entity, FirstPerson);
  return pose.times(poseAt([0, player.eyeHeight * stretchOf(world, entity)[1], 0], pitch(player.pitch)));
}

/** In the room where it really is, with the way there from the entity's own. The pose's scale is that of the way. */
export function locateHead(world: World, entity: Entity): { room: Entity; pose: Similarity; route: Route } {
  const { matrix, room } = world.columns(GlobalTransform);
  const head = headOf(world, entity);
  const journey = world.resource(Journeys).byEntity.get(rootOf(world, entity));
  if (!journey) return { room: room[entity], pose: head, route: [] };
  const sweep = new Sweep(world.resource(Openings), 'simulated', 'simulated');
  const route: Hop[] = [];
  sweep.begin(room[entity], journey.pivotBy(matrix, journey.traveler * MATRIX_LANES, vector3()), head.position);
  while (sweep.next({ route: (opening) => journey.beyond(opening, 'simulated') }))
    route.push({ entry: sweep.entry.entity, exit: sweep.exit.entity });
  return { room: sweep.room, pose: sweep.through.times(head), route };
}
