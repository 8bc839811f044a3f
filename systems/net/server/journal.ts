import { Unregistered, Unsaved } from '../../../components/level.ts';
import { Name } from '../../../components/name.ts';
import { PartOf } from '../../../components/room.ts';
import { ChildOf } from '../../../components/transform.ts';
import { Warn } from '../../../engine/app/warnings.ts';
import type { Entity } from '../../../engine/ecs/entity.ts';
import type { World } from '../../../engine/ecs/world.ts';
import { TransomError } from '../../../engine/error.ts';
import { levelComponents } from '../../levels/format.ts';
import { type Edition, survivorsOf } from '../../levels/load-level.ts';
import { ownersOf } from '../../levels/placing/referrers.ts';
import { Keys } from '../../saves/keys.ts';
import { SaveWriter } from '../../saves/save-writer.ts';
import { rootOf } from '../../transform/hierarchy.ts';
import type { NetId } from '../protocol.ts';
import { type Changes, watchChanges } from './change-watch.ts';
import { type EntityRow, ROW, type SavedWorld } from './saved-world.ts';
import { netIdOf } from './wire.ts';

/** Past this many lost keys, writing every row is quicker than searching them. */
const MOST_SEARCHES = 32;

/** Keeps a save of the world up to date by writing only the entities that have changed, so a checkpoint costs nothing for still rooms. */
export class Journal {
  readonly #world: World;
  readonly #edition: Edition;
  readonly #takeChanges: () => Changes;
  /** As they have been handed over. */
  readonly #rows: Map<string, string>;
  readonly #dirty = new Set<Entity>();
  /** Who last had each id, and in whose row it is written. One that has been despawned no longer says. */
  readonly #seen = new Map<Entity, { readonly id: NetId; readonly owner: Entity }>();
  #keys: Keys | undefined;
  #reading: Edition['reading'] | undefined;
  #places = new Map<Entity | undefined, number>();
  #doomed: readonly string[] = [];

  constructor(world: World, edition: Edition, saved: SavedWorld['rows'] = new Map()) {
    this.#world = world;
    this.#edition = edition;
    this.#rows = new Map(saved);
    this.#takeChanges = watchChanges(world, [...levelComponents(world), Name, Unsaved, Unregistered]);
  }

  /** What the save calls each entity, as the world now is. */
  get keys(): Keys {
    let isStale = false;
    for (const [entity, types] of this.#takeChanges()) {
      const former = this.#seen.get(entity);
      const now = { id: netIdOf(this.#world, entity), owner: ownersOf(this.#world, entity).at(-1) ?? entity };
      const isAnother = former?.id !== now.id || types.has(Name) || types.has(Unsaved) || types.has(ChildOf);
      isStale ||= isAnother && (this.#keys?.byEntity.has(entity) || this.#wantsKey(entity));
      this.#seen.set(entity, now);
      this.#dirty.add(now.owner).add(former?.owner ?? now.owner);
    }
    return isStale || !this.#keys ? this.#rekey() : this.#keys;
  }

  /** The rows that differ from those handed over so far. */
  take(): Map<string, string | null> {
    const { keys } = this;
    if (this.#reading !== this.#edition.reading) this.#takeEdition(keys);
    const writer = new SaveWriter(this.#world, keys);
    const rows = new Map<string, string | null>(this.#doomed.map((key) => [ROW.entity + key, null]));
    for (const entity of this.#dirty)
      if (keys.byEntity.has(entity)) rows.set(ROW.entity + keys.of(entity), this.#rowOf(writer, entity, keys));
    rows.set(ROW.resources, JSON.stringify(writer.resources()));
    for (const [id, asset] of Object.entries(writer.assets()))
      if (!this.#rows.has(ROW.asset + id)) rows.set(ROW.asset + id, JSON.stringify(asset));
    this.#dirty.clear();
    this.#doomed = [];
    for (const [key, row] of rows) {
      if (row === (this.#rows.get(key) ?? null)) rows.delete(key);
      else if (row === null) this.#rows.delete(key);
      else this.#rows.set(key, row);
    }
    return rows;
  }

  /** One entity that no level could hold must not keep the rest from being saved. It stays as it was, or is there for others to name. */
  #rowOf(writer: SaveWriter, entity: Entity, keys: Keys): string {
    const place = this.#places.get(entity);
    try {
      const nodes = writer.nodes(entity);
      const row: EntityRow = { entity: writer.entity(entity), place, ...(nodes.length > 0 && { nodes: Object.fromEntries(nodes) }) };
      return JSON.stringify(row);
    } catch (error) {
      if (!(error instanceof TransomError)) throw error;
      this.#world.resource(Warn)(error.fault);
      return this.#rows.get(ROW.entity + keys.of(entity)) ?? JSON.stringify({ entity: keys.heading(entity), place });
    }
  }

  /** Avatars do not, so a player's coming and going never has every key made again. */
  #wantsKey(entity: Entity): boolean {
    const world = this.#world;
    return world.isAlive(entity) && !world.has(entity, PartOf) && !world.has(rootOf(world, entity), Unsaved);
  }

  #rekey(): Keys {
    const [former, keys] = [this.#keys, new Keys(this.#world)];
    const saved = [...this.#rows.keys()].filter((row) => row.startsWith(ROW.entity)).map((row) => row.slice(ROW.entity.length));
    this.#doomed = saved.filter((key) => keys.byEntity.get(keys.entityOf(key) as Entity) !== key);
    // Whatever names an entity by a key that it has lost must be written again, or the save would not open.
    const lost = [...(former?.byEntity ?? [])].flatMap(([entity, key]) =>
      keys.byEntity.get(entity) === key ? [] : JSON.stringify(key).slice(0, -1),
    );
    const mayName = (row = ''): boolean => lost.length > MOST_SEARCHES || lost.some((key) => row.includes(key));
    for (const [entity, key] of keys.byEntity) {
      if (former?.byEntity.get(entity) !== key || mayName(this.#rows.get(ROW.entity + key))) this.#dirty.add(entity);
    }
    this.#keys = keys;
    return keys;
  }

  #takeEdition(keys: Keys): void {
    this.#reading = this.#edition.reading;
    this.#places = new Map(survivorsOf(this.#world, this.#edition).map((entity, place) => [entity, place]));
    for (const entity of keys.byEntity.keys()) this.#dirty.add(entity);
  }
}
