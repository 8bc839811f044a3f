import type { Entity } from '../../engine/ecs/entity.ts';
import type { World } from '../../engine/ecs/world.ts';
import { LevelError, type LevelFault } from './level-fault.ts';
import type { LevelSource } from './parse-source.ts';
import { type LevelOptions, type Reading, readLevel } from './read-level.ts';

export interface LoadedLevel {
  /** In the order of the file. */
  readonly entities: Entity[];
  /** By name, as the file spells it. */
  readonly named: ReadonlyMap<string, Entity>;
  readonly warnings: LevelFault[];
}

/** Adds a level's entities to the world and applies its settings, or throws a `LevelError` and changes nothing. */
export function loadLevel(world: World, source: LevelSource, options?: LevelOptions): LoadedLevel {
  return spawnLevel(world, readLevel(world, source, options));
}

export function spawnLevel(world: World, { drafts, settings, report }: Reading): LoadedLevel {
  if (report.errors.length > 0) throw new LevelError(report);
  // All exist before any has components, since a reference may point forward.
  const entities = drafts.map(() => world.spawn());
  const named = new Map<string, Entity>();
  for (const draft of drafts) {
    world.add(entities[draft.index], draft.bundleIn(world, entities));
    if (draft.name !== undefined) named.set(draft.name, entities[draft.index]);
  }
  for (const [type, values] of settings) world.configure(type, values);
  return { entities, named, warnings: report.warnings };
}
