import { Memories } from '../../components/memory.ts';
import type { ComponentType } from '../../engine/ecs/component.ts';
import type { Entity } from '../../engine/ecs/entity.ts';
import type { Values } from '../../engine/ecs/schema.ts';
import type { World } from '../../engine/ecs/world.ts';
import { noteJourneys } from '../portals/note-journeys.ts';

export type Components = Map<ComponentType, Values>;

/** What the world's systems remember, as the components that would tell them of it. */
export function recollect(world: World, memories = world.resource(Memories)): Map<Entity, Components> {
  const notes = new Map<Entity, Components>();
  for (const tell of [noteJourneys, ...memories]) {
    tell(world, (entity, type, values) => {
      if (!world.isAlive(entity)) return;
      const own = notes.get(entity) ?? new Map();
      const base = own.get(type) ?? (world.has(entity, type) ? world.get(entity, type) : type.defaults);
      notes.set(entity, own.set(type, { ...base, ...values }));
    });
  }
  return notes;
}
