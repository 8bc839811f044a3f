import { Transform } from '../../components/transform.ts';
import type { Entity } from '../../engine/ecs/entity.ts';
import type { InputOf } from '../../engine/ecs/schema.ts';
import type { World } from '../../engine/ecs/world.ts';
import { enterRoom } from './hierarchy.ts';
import { Motions } from './motion.ts';

export type Destination = InputOf<typeof Transform.fields> & {
  /** Left out, the entity stays in its room. `null` is the default room. */
  readonly room?: Entity | null;
};

/**
 * Puts an entity somewhere without taking it through the space between. Writing its `Transform` is a move instead:
 * it is drawn on the way, a traveler crosses any aperture in its path, and an aperture takes in any traveler in its own.
 */
export function teleport(world: World, entity: Entity, { room, ...pose }: Destination): void {
  if (room) world.handle(room);
  world.set(entity, Transform, pose);
  if (room !== undefined) enterRoom(world, entity, room);
  world.resource(Motions).cut(entity);
}
