import { RigidBody } from '../../components/physics.ts';
import { Traveler } from '../../components/portal.ts';
import { ChildOf } from '../../components/transform.ts';
import { Dormant } from '../../engine/ecs/dormant.ts';
import type { Entity } from '../../engine/ecs/entity.ts';
import type { World } from '../../engine/ecs/world.ts';

/** What moves an entity: the topmost `RigidBody` among it and its ancestors. */
export function moverOf(world: World, entity: Entity): Entity | null {
  let mover: Entity | null = null;
  for (let at: Entity | null = entity; at; at = world.target(at, ChildOf)) if (world.has(at, RigidBody)) mover = at;
  return mover;
}

export function canCross(world: World, entity: Entity): boolean {
  return world.has(entity, Traveler) && !world.has(entity, ChildOf);
}

/** The body that an entity is part of. Kinematic things that cannot cross are no bodies, but scenery that moves. */
export function bodyEntityOf(world: World, entity: Entity): Entity | null {
  const mover = world.isAlive(entity) && !world.has(entity, Dormant) ? moverOf(world, entity) : null;
  return mover && (world.columns(RigidBody).type[mover] === 'dynamic' || canCross(world, mover)) ? mover : null;
}
