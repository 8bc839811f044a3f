import { InRoom, Room } from '../../components/room.ts';
import { ChildOf } from '../../components/transform.ts';
import { type Entity, NO_ENTITY } from '../../engine/ecs/entity.ts';
import type { World } from '../../engine/ecs/world.ts';

/** The entity's furthest ancestor, or the entity itself. */
export function rootOf(world: World, entity: Entity): Entity {
  const parents = world.columns(ChildOf).target;
  let root = entity;
  while (parents[root] !== NO_ENTITY) root = parents[root];
  return root;
}

/** The room that an entity is in, by way of its ancestors. A room is in itself, and `null` is the default room. */
export function roomOf(world: World, entity: Entity): Entity | null {
  const root = rootOf(world, entity);
  return world.has(root, Room) ? root : world.target(root, InRoom);
}

/** The entity and all its descendants, each parent before its children. */
export function familyOf(world: World, entity: Entity, out: Entity[] = []): Entity[] {
  let count = 1;
  out[0] = entity;
  for (let i = 0; i < count; i++) for (const child of world.sources(out[i], ChildOf)) out[count++] = child;
  // Setting the length costs as much as all the rest, even to what it is.
  if (out.length > count) out.length = count;
  return out;
}

/** Moves an entity that has no parent into a room. */
export function enterRoom(world: World, entity: Entity, room: Entity | null): void {
  if (world.target(entity, InRoom) === room) return;
  if (room) world.add(entity, InRoom(room));
  else world.remove(entity, InRoom);
}
