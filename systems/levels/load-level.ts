import { Unread } from '../../components/level.ts';
import type { Entity } from '../../engine/ecs/entity.ts';
import { resource } from '../../engine/ecs/resource.ts';
import { invalidValue } from '../../engine/ecs/schema.ts';
import type { World } from '../../engine/ecs/world.ts';
import { TransomError } from '../../engine/error.ts';
import type { Finder } from './draft.ts';
import { LevelError, type LevelFault } from './level-fault.ts';
import type { LevelSource } from './parse-source.ts';
import { type LevelOptions, type Reading, readLevel } from './read-level.ts';

/** The entities that a level has put in the world. Keep it for `unloadLevel` or `stageRevision`. */
export interface LoadedLevel {
  /** In the order of the file. */
  readonly entities: Entity[];
  /** By name, as the file spells it. */
  readonly named: ReadonlyMap<string, Entity>;
  readonly warnings: LevelFault[];
}

/** A loaded level as it was last revised. All its versions share one. */
export interface Edition {
  /** What its next revision is compared with. */
  readonly reading: Reading;
  readonly entities: readonly Entity[];
  /** Those of its entities, by which one that has gone is told from another that has its id. */
  readonly generations: Uint32Array;
  isUnloaded: boolean;
}

/** Each lasts only as long as the game keeps the level. */
export const Editions = resource('Editions', () => new WeakMap<LoadedLevel, Edition>());

/** Adds a level's entities to the world and applies its settings, or throws a `LevelError` and changes nothing. */
export function loadLevel(world: World, source: LevelSource, options?: LevelOptions): LoadedLevel {
  return spawnLevel(world, readLevel(world, source, options));
}

export function spawnLevel(world: World, reading: Reading): LoadedLevel {
  const { drafts, nodes, report } = reading;
  if (report.errors.length > 0) throw new LevelError(report);
  // All exist before any has components, since a reference may point forward.
  const entities = drafts.map(() => world.spawn());
  const find: Finder = ({ index }) => entities[index];
  for (const draft of drafts) world.add(find(draft), draft.bundleIn(world, find));
  for (const node of nodes) node.leaveIn(world, find, reading.isSave);
  applyResources(world, reading);
  return describeLevel(world, reading, entities);
}

export function applyResources(world: World, { settings, spareAssets }: Pick<Reading, 'settings' | 'spareAssets'>): void {
  for (const [type, values] of settings) type.write(world, values);
  for (const [id, json] of spareAssets) world.resource(Unread).assets.set(id, json);
}

export function describeLevel(world: World, reading: Reading, entities: Entity[], warnings = reading.report.warnings): LoadedLevel {
  const named = new Map<string, Entity>();
  for (const { name, index } of reading.drafts) if (name !== undefined && !named.has(name)) named.set(name, entities[index]);
  const level = { entities, named, warnings };
  const generations = Uint32Array.from(entities, (entity) => (world.isAlive(entity) ? world.handle(entity).generation : -1));
  world.resource(Editions).set(level, { reading, entities: [...entities], generations, isUnloaded: false });
  return level;
}

/** Tells a level which entities are its own, once a save has been restored over them. `NO_ENTITY` stands for one that is gone. */
export function reclaimEntities(world: World, edition: Edition, reading: Reading, entities: Entity[]): void {
  Object.assign(edition, world.resource(Editions).get(describeLevel(world, reading, entities)));
}

/** By index, the level's entities that have not been despawned. */
export function survivorsOf(world: World, { entities, generations }: Edition): (Entity | undefined)[] {
  return entities.map((entity, i) => (world.isAlive(entity) && world.handle(entity).generation === generations[i] ? entity : undefined));
}

export function editionOf(world: World, level: LoadedLevel, caller: string): Edition {
  const edition = world.resource(Editions).get(level);
  if (!edition) throw new TransomError(invalidValue(caller, 'This level', 'what loading or staging a level in this App gave'));
  return edition;
}

/** Despawns what is left of a level and its revisions, and with its rooms whatever is in them. */
export function unloadLevel(world: World, level: LoadedLevel): void {
  const edition = editionOf(world, level, 'unloadLevel');
  edition.isUnloaded = true;
  for (const entity of survivorsOf(world, edition)) if (entity) world.despawn(entity);
}
