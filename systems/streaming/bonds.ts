import { Holding } from '../../components/character.ts';
import { type Note, RoomMemory } from '../../components/memory.ts';
import { Joint } from '../../components/physics.ts';
import { Straddling } from '../../components/portal.ts';
import { type Entity, NO_ENTITY } from '../../engine/ecs/entity.ts';
import { evenDormant, query } from '../../engine/ecs/query.ts';
import type { World } from '../../engine/ecs/world.ts';
import { roomOf } from '../transform/hierarchy.ts';

const Straddlers = query(Straddling);
const Joints = query(Joint, evenDormant);
const Holders = query(Holding, evenDormant);
const Reminded = query(RoomMemory, evenDormant);

/** Rooms that come and go together. Shutting the portal between two would push a straddler out, or break a joint or a hold. */
export class Bonds {
  readonly companions = new Map<Entity, Set<Entity>>();
  readonly #world: World;

  constructor(world: World) {
    this.#world = world;
    for (const traveler of world.query(Straddlers)) {
      for (const { aperture, beyond } of world.get(traveler, Straddling).portals) this.#join(aperture, beyond);
    }
    const { a, b } = world.columns(Joint);
    for (const joint of world.query(Joints)) {
      this.#join(a[joint], b[joint]);
      this.#join(a[joint], joint);
    }
    for (const carrier of world.query(Holders)) this.#join(carrier, world.target(carrier, Holding));
    for (const room of world.query(Reminded)) for (const other of world.get(room, RoomMemory).companions) this.#join(room, other);
  }

  /** The rooms, and all that are bound to them. */
  around(rooms: Iterable<Entity>): Set<Entity> {
    const found = new Set(rooms);
    for (const room of found) for (const other of this.companions.get(room) ?? []) found.add(other);
    return found;
  }

  #join(...ends: (Entity | null)[]): void {
    const [one, other] = ends.map((end) => (end && this.#world.isAlive(end) ? roomOf(this.#world, end) : null) ?? NO_ENTITY);
    if (!one || !other || one === other) return;
    this.companions.set(one, (this.companions.get(one) ?? new Set<Entity>()).add(other));
    this.companions.set(other, (this.companions.get(other) ?? new Set<Entity>()).add(one));
  }
}

export function noteBonds(world: World, note: Note): void {
  for (const [room, others] of new Bonds(world).companions) note(room, RoomMemory, { companions: [...others].sort((a, b) => a - b) });
}
