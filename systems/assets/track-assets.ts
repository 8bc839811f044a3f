import { holdsAssets, mapPaths } from '../../engine/assets/field-paths.ts';
import type { ComponentType } from '../../engine/ecs/component.ts';
import type { Entity } from '../../engine/ecs/entity.ts';
import { changed, type Query, query } from '../../engine/ecs/query.ts';
import { resource } from '../../engine/ecs/resource.ts';
import type { World } from '../../engine/ecs/world.ts';
import { Library, type Use } from './library.ts';

/** A type of component that has asset fields, and the files that each entity's names. */
interface Watch {
  readonly type: ComponentType;
  readonly written: Query;
  /** The columns of those fields, by name. */
  readonly columns: readonly (readonly [string, readonly unknown[]])[];
  readonly uses: Map<Entity, Use[]>;
}

const Watching = resource('AssetWatches', () => ({ typesSeen: 0, watches: [] as Watch[], stale: [] as Use[] }));

/** Keeps the library in step with the paths in every component. */
export function trackAssets(world: World): void {
  const watching = world.resource(Watching);
  const { watches, stale } = watching;
  while (watching.typesSeen < world.componentTypes.length) startWatching(world, world.componentTypes[watching.typesSeen++], watches);
  for (const watch of watches) {
    for (const entity of world.removed(watch.type)) forget(watch, entity, stale);
    for (const entity of world.query(watch.written).entities) review(world, watch, entity, stale);
  }
  // Last, so that a file which passes from one entity to another within a frame is kept.
  while (stale.length > 0) world.resource(Library).release(stale.pop() as Use);
}

function startWatching(world: World, type: ComponentType, watches: Watch[]): void {
  const names = Object.keys(type.fields).filter((name) => holdsAssets(type.fields[name]));
  const columns = names.map((name) => [name, world.columns(type)[name] as unknown[]] as const);
  if (names.length > 0) watches.push({ type, written: query(changed(type)), columns, uses: new Map() });
}

function forget({ uses }: Watch, entity: Entity, stale: Use[]): void {
  const old = uses.get(entity);
  if (old) stale.push(...old);
  uses.delete(entity);
}

function review(world: World, watch: Watch, entity: Entity, stale: Use[]): void {
  const { type, columns } = watch;
  const old = watch.uses.get(entity);
  if (!old && isBlank(watch, entity)) return;
  const library = world.resource(Library);
  const uses: Use[] = [];
  mapPaths(type.fields, Object.fromEntries(columns.map(([name, column]) => [name, column[entity]])), type.name, (path, kind, field) => {
    if (!old?.some(({ file }) => file.path === path)) library.deliveries++;
    uses.push(library.use(kind, path, { entity, type, field }));
    return path;
  });
  forget(watch, entity, stale);
  if (uses.length > 0) watch.uses.set(entity, uses);
}

function isBlank({ columns }: Watch, entity: Entity): boolean {
  for (const [, column] of columns) if (column[entity] !== null) return false;
  return true;
}
