import { type Entity, NO_ENTITY } from './entity.ts';

/**
 * The entities that something has happened to, in the order in which it last happened to each.
 *
 * It is a list linked through the entity ids, and recording moves an entity to its end. So a reader needs only
 * the tick at which it last looked, pays only for what is newer, and misses nothing however long it stays away.
 */
export class ChangeLog {
  #ticks = new Float64Array(64);
  // Slot 0 is no entity's, and closes the ring: its `older` is the newest entry, and its tick stays 0.
  #older = new Uint32Array(64);
  #newer = new Uint32Array(64);

  record(entity: Entity, tick: number): void {
    if (entity >= this.#ticks.length) this.#grow(entity * 2);
    if (this.#ticks[entity] === tick) return;
    this.forget(entity);
    const newest = this.#older[NO_ENTITY];
    this.#newer[newest] = entity;
    this.#older[entity] = newest;
    this.#newer[entity] = NO_ENTITY;
    this.#older[NO_ENTITY] = entity;
    this.#ticks[entity] = tick;
  }

  forget(entity: Entity): void {
    if (!this.isAfter(entity, 0)) return;
    this.#newer[this.#older[entity]] = this.#newer[entity];
    this.#older[this.#newer[entity]] = this.#older[entity];
    this.#ticks[entity] = 0;
  }

  isAfter(entity: Entity, tick: number): boolean {
    return entity < this.#ticks.length && this.#ticks[entity] > tick;
  }

  /** The oldest entry that is newer than `tick`, or `NO_ENTITY`. Go on from it with `next`. */
  firstAfter(tick: number): Entity {
    let first = NO_ENTITY;
    while (this.#ticks[this.#older[first]] > tick) first = this.#older[first] as Entity;
    return first;
  }

  next(entity: Entity): Entity {
    return this.#newer[entity] as Entity;
  }

  #grow(length: number): void {
    this.#ticks = copyInto(new Float64Array(length), this.#ticks);
    this.#older = copyInto(new Uint32Array(length), this.#older);
    this.#newer = copyInto(new Uint32Array(length), this.#newer);
  }
}

function copyInto<T extends Float64Array | Uint32Array>(larger: T, old: T): T {
  larger.set(old);
  return larger;
}
