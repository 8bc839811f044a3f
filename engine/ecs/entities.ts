import { TransomError } from '../error.ts';
import { type ComponentType, type ComponentValue, toValue } from './component.ts';
import { Dormant } from './dormant.ts';
import { type Entity, NO_ENTITY } from './entity.ts';
import { Membership } from './membership.ts';
import type { ReferenceIndex } from './reference-index.ts';
import type { Values } from './schema.ts';
import { Store } from './store.ts';

/**
 * A world's entities and their data, and the rules that hold between them: required components are there,
 * references are alive, and a write that is refused has changed nothing.
 */
export class Entities {
  readonly limit: number;
  readonly membership = new Membership();
  readonly types: ComponentType[] = [];
  /** Stamped on every write, and moved on whenever a system ends. */
  tick = 1;
  count = 0;
  /** While set, each new entity begins with these components and is listed here. */
  litter: { readonly components: readonly ComponentValue[]; readonly entities: Entity[] } | undefined;
  #idsInUse = 0;
  readonly #generations: Uint32Array;
  readonly #stores = new Map<ComponentType, Store>();
  readonly #references: { store: Store; index: ReferenceIndex }[] = [];

  constructor(limit: number) {
    this.limit = limit;
    this.#generations = new Uint32Array(limit + 1);
  }

  get vacancies(): number {
    return this.limit - this.#idsInUse;
  }

  store(type: ComponentType): Store {
    return this.#stores.get(type) ?? this.#createStore(type);
  }

  has(entity: Entity, type: ComponentType): boolean {
    return this.#stores.get(type)?.has(entity) ?? false;
  }

  generationOf(entity: Entity): number {
    return this.#generations[entity];
  }

  spawn(components: readonly ComponentValue[]): Entity {
    if (this.vacancies === 0) {
      const message = `The world is full at ${this.limit} entities, counting those despawned in this frame.`;
      throw new TransomError({ code: 'too-many-entities', message, fix: 'Raise `maxEntities` in the options of the App.' });
    }
    for (const { type, values } of components) this.#checkReferences(NO_ENTITY, this.store(type), values);
    const entity = this.membership.create();
    this.count++;
    this.#idsInUse++;
    this.litter?.entities.push(entity);
    if (this.litter) this.#insertAll(entity, this.litter.components);
    this.#insertAll(entity, components);
    return entity;
  }

  add(entity: Entity, components: readonly ComponentValue[]): void {
    for (const { type, values } of components) this.#checkReferences(entity, this.store(type), values);
    this.#insertAll(entity, components);
  }

  write(entity: Entity, store: Store, values: Values): void {
    this.#checkReferences(entity, store, values);
    store.write(entity, values, this.tick);
  }

  remove(entity: Entity, store: Store): void {
    this.membership.remove(entity, store);
    store.erase(entity, this.tick);
    if (store.type !== Dormant) return;
    for (const { added, changed } of this.membership.tagsOf(entity) as Store[]) {
      added.record(entity, this.tick);
      changed.record(entity, this.tick);
    }
  }

  /** The set grows as it is walked, so a chain of any length goes without recursion. */
  despawn(first: Entity): void {
    const doomed = new Set([first]);
    for (const entity of doomed) {
      this.#dropReferencesTo(entity, doomed);
      // In reverse, so that one which was born dormant does not wake on its way out.
      for (const store of this.membership.tagsOf(entity).reverse()) this.remove(entity, store as Store);
      this.membership.retire(entity);
      this.#generations[entity]++;
      this.count--;
    }
  }

  recycle(): void {
    this.#idsInUse -= this.membership.recycle();
  }

  #createStore(type: ComponentType): Store {
    const store = new Store(type, this.limit + 1);
    this.#stores.set(type, store);
    this.types.push(type);
    for (const index of store.references) this.#references.push({ store, index });
    return store;
  }

  #insertAll(entity: Entity, components: readonly ComponentValue[]): void {
    for (const value of components) this.#insert(entity, value);
    for (const { type } of components) this.#insertRequired(entity, type);
  }

  #insert(entity: Entity, { type, values }: ComponentValue): void {
    const store = this.store(type);
    store.write(entity, values, this.tick);
    if (store.has(entity)) return;
    if (type === Dormant) for (const { removed } of this.membership.tagsOf(entity) as Store[]) removed.record(entity, this.tick);
    this.membership.add(entity, store);
    store.added.record(entity, this.tick);
  }

  #insertRequired(entity: Entity, type: ComponentType): void {
    for (const requirement of type.requires) {
      const value = toValue(requirement);
      if (this.has(entity, value.type)) continue;
      this.#insert(entity, value);
      this.#insertRequired(entity, value.type);
    }
  }

  #checkReferences(entity: Entity, store: Store, values: Values): void {
    for (const index of store.references) {
      const target = values[index.name] as Entity | null | undefined;
      if (!target) continue;
      const place = { entity: entity || undefined, field: `${store.type.name}.${index.name}` };
      if (!this.membership.isAlive(target)) {
        throw new TransomError({ ...place, code: 'dead-entity', message: `Entity ${target} does not exist.`, fix: 'Refer to a live one.' });
      }
      if (index.field.acyclic && index.wouldLoop(entity, target)) {
        const message = `Entity ${target} leads back to this one.`;
        throw new TransomError({ ...place, code: 'relation-cycle', message, fix: `Remove a ${store.type.name} between them first.` });
      }
    }
  }

  #dropReferencesTo(target: Entity, doomed: Set<Entity>): void {
    for (const { store, index } of this.#references) {
      for (const source of index.sourcesOf(target)) {
        if (index.field.whenGone === 'despawn') doomed.add(source);
        else if (index.field.whenGone === 'remove') this.#removeWithDependants(source, store);
        else store.write(source, { [index.name]: null }, this.tick);
      }
    }
  }

  #removeWithDependants(entity: Entity, store: Store): void {
    this.remove(entity, store);
    for (const other of this.membership.tagsOf(entity) as Store[]) {
      const needsIt = other.type.requires.some((requirement) => toValue(requirement).type === store.type);
      if (needsIt && this.membership.has(entity, other)) this.#removeWithDependants(entity, other);
    }
  }
}
