import type { Entity } from '../../engine/ecs/entity.ts';

const NONE: ReadonlySet<never> = new Set();

/** Things sorted by room, so that work in one room never pays for the others. `NO_ENTITY` is the default room. */
export class ByRoom<T> {
  readonly #members = new Map<Entity, Set<T>>();
  readonly #rooms = new Map<T, Entity>();

  in(room: Entity): ReadonlySet<T> {
    return this.#members.get(room) ?? NONE;
  }

  put(thing: T, room: Entity): void {
    if (this.#rooms.get(thing) === room) return;
    this.delete(thing);
    this.#rooms.set(thing, room);
    this.#members.set(room, (this.#members.get(room) ?? new Set<T>()).add(thing));
  }

  delete(thing: T): void {
    const room = this.#rooms.get(thing);
    if (room === undefined) return;
    this.#rooms.delete(thing);
    const members = this.#members.get(room);
    members?.delete(thing);
    if (members?.size === 0) this.#members.delete(room);
  }
}
