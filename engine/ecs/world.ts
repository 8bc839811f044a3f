import { TransomError } from '../error.ts';
import { type Bundle, type Component, type ComponentType, flattenBundle, type Relation, toValue } from './component.ts';
import { Entities } from './entities.ts';
import { type Entity, type EntityHandle, NO_ENTITY } from './entity.ts';
import { EventQueue, type EventType } from './event.ts';
import { Matcher, type Matches } from './matches.ts';
import type { Query } from './query.ts';
import type { Resource, Settings } from './resource.ts';
import { type ColumnsOf, type Fields, type InputOf, invalidValue, requireFields, type ValuesOf } from './schema.ts';
import type { Store } from './store.ts';

/** For `new World` and `new App`. They are fixed for the life of the world. */
export interface WorldOptions {
  /** Columns are reserved at this length, and take memory only as they are used. 262,144 by default. */
  readonly maxEntities?: number;
}

/** What a system has already seen. */
interface SystemMemory {
  lastRun: number;
  readonly nextSerials: Map<EventQueue, number>;
}

const DEFAULT_MAX_ENTITIES = 2 ** 18;
/** Not frozen, since a loop over a frozen array allocates. */
const NO_ENTITIES: readonly Entity[] = [];

/** All the state of a game: entities, components, resources and events. Two worlds share nothing. */
export class World {
  readonly #entities: Entities;
  readonly #matchers = new WeakMap<Query, Matcher>();
  readonly #resources = new Map<Resource, unknown>();
  #queues = new Map<object, EventQueue>();
  readonly #memories = new WeakMap<object, SystemMemory>();
  #running: SystemMemory | undefined;

  constructor({ maxEntities = DEFAULT_MAX_ENTITIES }: WorldOptions = {}) {
    if (!Number.isInteger(maxEntities) || maxEntities < 1 || maxEntities > 2 ** 24) {
      throw new TransomError(invalidValue('maxEntities', maxEntities, `a whole number from 1 to ${2 ** 24}`));
    }
    this.#entities = new Entities(maxEntities);
  }

  get entityCount(): number {
    return this.#entities.count;
  }

  get maxEntities(): number {
    return this.#entities.limit;
  }

  /** How many more entities can be spawned in this frame. */
  get vacancies(): number {
    return this.#entities.vacancies;
  }

  /** Every type of component that this world has met, oldest first. The list only grows. */
  get componentTypes(): readonly ComponentType[] {
    return this.#entities.types;
  }

  spawn(...bundle: Bundle[]): Entity {
    return this.#entities.spawn(flattenBundle(bundle));
  }

  /** Calls `build`, and returns the entities that it spawned, each of which began with the bundle. */
  spawnAll(bundle: Bundle, build: () => void): Entity[] {
    const outer = this.#entities.litter;
    const litter = { components: flattenBundle([outer?.components ?? [], bundle]), entities: [] };
    this.#entities.litter = litter;
    try {
      build();
      return litter.entities;
    } finally {
      this.#entities.litter = outer;
      for (const entity of litter.entities) outer?.entities.push(entity);
    }
  }

  /** Also despawns whatever depends on the entity, such as its children. Does nothing if it is already gone. */
  despawn(entity: Entity): void {
    if (this.isAlive(entity)) this.#entities.despawn(entity);
  }

  isAlive(entity: Entity): boolean {
    return this.#entities.membership.isAlive(entity);
  }

  /** @internal How many entities have had this id before. */
  generationOf(entity: Entity): number {
    return this.#entities.generationOf(entity);
  }

  /** A reference that is safe to keep across frames. */
  handle(entity: Entity): EntityHandle {
    this.#requireAlive(entity);
    const entities = this.#entities;
    const generation = entities.generationOf(entity);
    return {
      generation,
      get entity(): Entity | null {
        return entities.generationOf(entity) === generation ? entity : null;
      },
    };
  }

  /** A component that the entity already has is replaced whole. */
  add(entity: Entity, ...bundle: Bundle[]): void {
    this.#requireAlive(entity);
    this.#entities.add(entity, flattenBundle(bundle));
  }

  /** Refuses to leave a component without one that it requires. Skips those that the entity does not have. */
  remove(entity: Entity, ...types: ComponentType[]): void {
    for (const kept of this.componentsOf(entity)) {
      const needed = kept.requires.map((requirement) => toValue(requirement).type).find((type) => types.includes(type));
      if (!needed || types.includes(kept)) continue;
      const message = `${kept.name} requires ${needed.name}.`;
      throw new TransomError({ code: 'required-component', entity, message, fix: `Remove ${kept.name} along with it.` });
    }
    for (const type of types) if (this.has(entity, type)) this.#entities.remove(entity, this.#entities.store(type));
  }

  has(entity: Entity, type: ComponentType): boolean {
    return this.#entities.has(entity, type);
  }

  componentsOf(entity: Entity): ComponentType[] {
    return this.isAlive(entity) ? this.#entities.membership.tagsOf(entity).map((store) => (store as Store).type) : [];
  }

  /** A copy of the component's values. Throws if the entity does not have it. */
  get<F extends Fields>(entity: Entity, type: ComponentType<F>): ValuesOf<F> {
    return this.#storeOf(entity, type).read(entity) as ValuesOf<F>;
  }

  /** Checks and writes the given fields, and leaves the others as they are. */
  set<F extends Fields>(entity: Entity, type: Component<F>, values: NoInfer<InputOf<F>>): void {
    const store = this.#storeOf(entity, type);
    this.#entities.write(entity, store, requireFields(type.fields, values, type.name, store.read(entity)));
  }

  /**
   * The component's raw columns, indexed by entity, for loops that must be fast. They last as long as the world.
   * Nothing checks a write to one: follow it with `markChanged`, and change entity fields only with `set`.
   */
  columns<F extends Fields>(type: ComponentType<F>): ColumnsOf<F> {
    return this.#entities.store(type).columns as ColumnsOf<F>;
  }

  markChanged(entity: Entity, type: ComponentType): void {
    this.#storeOf(entity, type).changed.record(entity, this.#entities.tick);
  }

  /** The entity that `source` points at, or `null` if it does not have the relation. */
  target(source: Entity, relation: Relation): Entity | null {
    return this.#entities.store(relation).references[0].targetOf(source) || null;
  }

  /** The entities that point at `target`, oldest reference first. `field` defaults to the component's first entity field. */
  sources<F extends Fields>(target: Entity, type: ComponentType<F>, field?: keyof F & string): ReadonlySet<Entity> {
    for (const index of this.#entities.store(type).references) {
      if (field === undefined || index.name === field) return index.sourcesOf(target);
    }
    const message = `${type.name} has no such entity field.`;
    throw new TransomError({ code: 'not-a-reference', field, message, fix: 'Name a relation, or a field made by field.entity.' });
  }

  /** Outside a system, `added` and `changed` count from the start of the world. */
  query(query: Query): Matches {
    return (this.#matchers.get(query) ?? this.#createMatcher(query)).match(this.#running?.lastRun ?? 0);
  }

  /** The entities that have lost the component, or been despawned with it, since the running system last ran. */
  removed(type: ComponentType): readonly Entity[] {
    const log = this.#entities.store(type).removed;
    const first = log.firstAfter(this.#running?.lastRun ?? 0);
    if (first === NO_ENTITY) return NO_ENTITIES;
    const entities: Entity[] = [];
    for (let entity = first; entity !== NO_ENTITY; entity = log.next(entity)) entities.push(entity);
    return entities;
  }

  resource<Value>(type: Resource<Value>): Value {
    const value = this.#resources.get(type);
    if (value !== undefined || this.#resources.has(type)) return value as Value;
    if (!type.create) {
      const fix = 'Add the plugin that provides it, or call insertResource first.';
      throw new TransomError({ code: 'missing-resource', message: `The world has no ${type.name}.`, fix });
    }
    this.#resources.set(type, type.create(this));
    return this.#resources.get(type) as Value;
  }

  hasResource(type: Resource): boolean {
    return type.create !== undefined || this.#resources.has(type);
  }

  insertResource<Value>(type: Resource<Value> & { readonly kind: 'resource' }, value: NoInfer<Value>): void {
    this.#resources.set(type, value);
  }

  /** @internal Each that has a `create` is made afresh when it is next asked for. */
  removeResources(isDoomed: (type: Resource) => boolean): void {
    for (const type of this.#resources.keys()) if (isDoomed(type)) this.#resources.delete(type);
  }

  /** Checks and changes the given settings, and leaves the others as they are. */
  configure<F extends Fields>(type: Settings<F>, values: NoInfer<InputOf<F>>): void {
    const current = this.resource(type);
    this.#resources.set(type, Object.freeze({ ...current, ...requireFields(type.fields, values, type.name, current) }));
  }

  send(type: EventType<void>): void;
  send<Payload>(type: EventType<Payload>, payload: NoInfer<Payload>): void;
  send(type: object, payload?: unknown): void {
    this.#queue(type).send(payload);
  }

  /** The events that the running system has not read yet, oldest first. Outside a system: all that have not expired. */
  read<Payload>(type: EventType<Payload>): readonly Payload[] {
    const queue = this.#queue(type);
    const payloads = queue.from(this.#running?.nextSerials.get(queue) ?? 0);
    this.#running?.nextSerials.set(queue, queue.nextSerial);
    return payloads as readonly Payload[];
  }

  /** Calls a function as a system: its queries and event reads see what has happened since its last call. */
  run<Result>(system: (world: World) => Result): Result {
    const outer = this.#running;
    const memory = this.#memories.get(system) ?? this.#createMemory(system);
    this.#running = memory;
    try {
      return system(this);
    } finally {
      memory.lastRun = this.#entities.tick++;
      this.#running = outer;
    }
  }

  /** @internal The next time that the system runs, everything counts as added and changed. */
  forgetRuns(system: object): void {
    const memory = this.#memories.get(system);
    if (memory) memory.lastRun = 0;
  }

  /** @internal Events are sent to these queues, and read from them, until the others that it returns are swapped back. */
  swapQueues(queues: Map<object, EventQueue>): Map<object, EventQueue> {
    const former = this.#queues;
    this.#queues = queues;
    return former;
  }

  /** Frees despawned ids for reuse and, unless told to keep them, lets events age. An App calls this itself. */
  endFrame(keepEvents = false): void {
    this.#entities.recycle();
    if (!keepEvents) for (const queue of this.#queues.values()) queue.age();
  }

  #requireAlive(entity: Entity): void {
    if (this.isAlive(entity)) return;
    const fix = 'Keep an entity across frames in a relation or with world.handle.';
    throw new TransomError({ code: 'dead-entity', entity, message: 'It does not exist, or has been despawned.', fix });
  }

  #storeOf(entity: Entity, type: ComponentType): Store {
    const store = this.#entities.store(type);
    if (store.has(entity)) return store;
    this.#requireAlive(entity);
    const fix = 'Add it first, or test with world.has.';
    throw new TransomError({ code: 'missing-component', entity, message: `It has no ${type.name}.`, fix });
  }

  #createMatcher(query: Query): Matcher {
    const stores = (types: readonly ComponentType[]): Store[] => types.map((type) => this.#entities.store(type));
    const excluded = query.filters.flatMap(({ kind, types }) => (kind === 'without' ? types : []));
    const logs = query.filters.flatMap(({ kind, types }) => (kind === 'without' ? [] : [stores(types).map((store) => store[kind])]));
    const matcher = new Matcher(this.#entities.membership.select(stores(query.all), stores(excluded)), logs);
    this.#matchers.set(query, matcher);
    return matcher;
  }

  #createMemory(system: object): SystemMemory {
    const memory = { lastRun: 0, nextSerials: new Map() };
    this.#memories.set(system, memory);
    return memory;
  }

  #queue(type: object): EventQueue {
    if (!this.#queues.has(type)) this.#queues.set(type, new EventQueue());
    return this.#queues.get(type) as EventQueue;
  }
}
