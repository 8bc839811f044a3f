import type { ComponentType } from '../../../engine/ecs/component.ts';
import type { Entity } from '../../../engine/ecs/entity.ts';
import { changed, query } from '../../../engine/ecs/query.ts';
import type { World } from '../../../engine/ecs/world.ts';

/** By entity, the components that have been added, written or removed. A despawned entity has lost all that it had. */
export type Changes = Map<Entity, Set<ComponentType>>;

/** Gives a function that says what has changed since it was last called, or at first all that there is. It pays nothing for the rest. */
export function watchChanges(world: World, types: readonly ComponentType[]): () => Changes {
  const watched = types.map((type) => [type, query(changed(type))] as const);
  function collect(): Changes {
    const changes: Changes = new Map();
    for (const [type, written] of watched) {
      for (const entity of world.query(written).entities) note(changes, entity, type);
      for (const entity of world.removed(type)) note(changes, entity, type);
    }
    return changes;
  }
  return () => world.run(collect);
}

export function note(changes: Changes, entity: Entity, type: ComponentType): void {
  changes.set(entity, (changes.get(entity) ?? new Set()).add(type));
}
