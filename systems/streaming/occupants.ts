import { Staged } from '../../components/level.ts';
import { Joint } from '../../components/physics.ts';
import { InRoom } from '../../components/room.ts';
import { ChildOf, Transform } from '../../components/transform.ts';
import { InEveryRoom } from '../../components/visibility.ts';
import type { Entity } from '../../engine/ecs/entity.ts';
import type { World } from '../../engine/ecs/world.ts';
import { roomOf } from '../transform/hierarchy.ts';

/** The room itself and all that goes dormant with it. */
export function occupantsOf(world: World, room: Entity): Entity[] {
  const roots = [...world.sources(room, InRoom)].filter((root) => !world.has(root, ChildOf) && roomOf(world, root) === room);
  return dependantsOf(world, [room, ...roots]);
}

/** What goes dormant with the entities. What shows in every room stays awake. */
export function dependantsOf(world: World, heads: readonly Entity[]): Entity[] {
  return familiesOf(world, heads, (entity) => !world.has(entity, InEveryRoom));
}

/** The entities, their descendants, and the joints on them that are in no room of their own. Nothing that is staged. */
export function familiesOf(world: World, heads: readonly Entity[], isWanted = (_: Entity): boolean => true): Entity[] {
  const goes = (entity: Entity): boolean => world.isAlive(entity) && !world.has(entity, Staged) && isWanted(entity);
  const found = new Set(heads.filter(goes));
  for (const entity of found) {
    for (const child of world.sources(entity, ChildOf)) if (goes(child)) found.add(child);
    for (const joint of world.sources(entity, Joint, 'a')) if (isLoose(world, joint) && goes(joint)) found.add(joint);
  }
  return [...found];
}

function isLoose(world: World, joint: Entity): boolean {
  return !world.has(joint, Transform) || roomOf(world, joint) === null;
}
