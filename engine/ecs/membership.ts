import * as bitecs from 'bitecs';
import type { Entity } from './entity.ts';

/** Stands for one component type in one world. */
export type Tag = object;

/** The entities that have some tags and lack others, kept up to date. */
export interface MemberSet {
  /** Goes up whenever an entity joins or leaves. */
  version: number;
  /** Reordered by every departure, so never loop over it while the world changes. */
  readonly entities: readonly Entity[];
  has(entity: Entity): boolean;
}

/** Which entities exist and which components each has. This is the only module that knows bitecs. */
export class Membership {
  readonly #world = bitecs.createWorld();
  // Every live entity has it. A despawned one keeps its id, but not this, until `recycle`.
  readonly #alive: Tag = {};
  readonly #retired: Entity[] = [];
  readonly #selections = new Map<readonly Entity[], MemberSet>();

  create(): Entity {
    const entity = bitecs.addEntity(this.#world) as Entity;
    this.add(entity, this.#alive);
    return entity;
  }

  isAlive(entity: Entity): boolean {
    return this.has(entity, this.#alive);
  }

  /** bitecs would reuse the id at once, under any loop that still holds it. */
  retire(entity: Entity): void {
    this.remove(entity, this.#alive);
    this.#retired.push(entity);
  }

  /** Frees the retired ids, and returns how many there were. */
  recycle(): number {
    const count = this.#retired.length;
    for (const entity of this.#retired) bitecs.removeEntity(this.#world, entity);
    this.#retired.length = 0;
    return count;
  }

  add(entity: Entity, tag: Tag): void {
    bitecs.addComponent(this.#world, entity, tag);
    bitecs.commitRemovals(this.#world);
  }

  remove(entity: Entity, tag: Tag): void {
    bitecs.removeComponent(this.#world, entity, tag);
    bitecs.commitRemovals(this.#world);
  }

  has(entity: Entity, tag: Tag): boolean {
    return bitecs.hasComponent(this.#world, entity, tag);
  }

  tagsOf(entity: Entity): Tag[] {
    return bitecs.getEntityComponents(this.#world, entity).filter((tag) => tag !== this.#alive);
  }

  /** Equal selections share one set, so a query that is declared afresh each frame piles nothing up. */
  select(all: readonly Tag[], none: readonly Tag[]): MemberSet {
    const terms = [...(all.length > 0 ? all : [this.#alive]), ...none.map((tag) => bitecs.Not(tag))];
    const entities = bitecs.query(this.#world, terms) as readonly Entity[];
    const known = this.#selections.get(entities);
    if (known) return known;
    const flags: boolean[] = [];
    const members: MemberSet = { version: 0, entities, has: (entity) => flags[entity] === true };
    const note = (entity: number, isMember: boolean): void => {
      while (flags.length < entity) flags.push(false);
      flags[entity] = isMember;
      members.version++;
    };
    for (const entity of entities) note(entity, true);
    bitecs.observe(this.#world, bitecs.onAdd(...terms), (entity) => note(entity, true));
    bitecs.observe(this.#world, bitecs.onRemove(...terms), (entity) => note(entity, false));
    this.#selections.set(entities, members);
    return members;
  }
}
