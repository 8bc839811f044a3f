import { Room } from '../../components/room.ts';
import { Time } from '../../engine/app/time.ts';
import { readVector } from '../../engine/ecs/column.ts';
import type { Entity } from '../../engine/ecs/entity.ts';
import { resource } from '../../engine/ecs/resource.ts';
import type { World } from '../../engine/ecs/world.ts';
import { vector3 } from '../../engine/math/vector.ts';
import type { Opening } from '../portals/opening.ts';
import { Openings } from '../portals/openings.ts';
import { Gate } from './gate.ts';

/** A room, as a particle finds it in this frame. */
export class Chamber {
  readonly gravity = vector3();
  /** Kept from frame to frame, so only the first `gateCount` count. */
  readonly gates: Gate[] = [];
  gateCount = 0;
  frame = -1;
}

/** Where an aperture lets particles out. A window does not. */
export function exitOf(opening: Opening): Opening | null {
  return opening.passage?.viewOnly ? null : opening.exitAt('drawn');
}

/** Brings a room or a gate up to date when it is first asked for in a frame, so that those with no particles near cost nothing. */
export class ChamberIndex {
  readonly byRoom = new Map<Entity, Chamber>();
  /** When each aperture last opened, jumped or was given another exit. */
  readonly changedAt = new Map<Entity, number>();
  readonly #gates = new WeakMap<Opening, WeakMap<Opening, Gate>>();
  readonly #world: World;
  readonly #time: Time;

  constructor(world: World) {
    this.#world = world;
    this.#time = world.resource(Time);
  }

  of(room: Entity): Chamber {
    let chamber = this.byRoom.get(room);
    if (!chamber) {
      chamber = new Chamber();
      this.byRoom.set(room, chamber);
    }
    if (chamber.frame !== this.#time.frames) this.#survey(room, chamber);
    return chamber;
  }

  gate(entry: Opening, exit: Opening): Gate {
    let gate = this.#gates.get(entry)?.get(exit);
    if (!gate) {
      gate = new Gate(entry, exit);
      this.#gates.set(entry, (this.#gates.get(entry) ?? new WeakMap()).set(exit, gate));
    }
    if (gate.frame !== this.#time.frames) {
      gate.follow(this.#time);
      gate.since = Math.max(this.changedAt.get(entry.entity) ?? 0, this.changedAt.get(exit.entity) ?? 0);
    }
    return gate;
  }

  #survey(room: Entity, chamber: Chamber): void {
    const world = this.#world;
    chamber.frame = this.#time.frames;
    if (world.has(room, Room)) readVector(world.columns(Room).gravity, room, chamber.gravity);
    else chamber.gravity.set(Room.defaults.gravity);
    chamber.gateCount = 0;
    for (const opening of world.resource(Openings).drawn.in(room)) {
      const exit = exitOf(opening);
      if (exit) chamber.gates[chamber.gateCount++] = this.gate(opening, exit);
    }
  }
}

export const Chambers = resource('ParticleChambers', (world) => new ChamberIndex(world));
