import { vec3d } from 'wgpu-matrix';
import { Time } from '../../engine/app/time.ts';
import { type Entity, NO_ENTITY } from '../../engine/ecs/entity.ts';
import type { World } from '../../engine/ecs/world.ts';
import { vector3 } from '../../engine/math/vector.ts';
import { MOST_HOPS } from '../portals/sweep.ts';
import { Arc } from './arc.ts';
import { Chamber, type ChamberIndex, Chambers } from './chambers.ts';
import type { Gate, GateEnd } from './gate.ts';
import { Passage } from './passage.ts';
import { CAME_BY, CARRIES_GRAVITY, GRAVITY, LEAVING, POSITION, ROOM, readLanes, SCALE, SIZE } from './pool.ts';
import type { Swarm } from './swarm.ts';

/** Seconds. A path that dips through an aperture and back within one leg is missed, which at 1 g is a dip of 3 mm. */
const LONGEST_LEG = 0.05;
/** Finds the moment of a crossing to a few picoseconds. */
const HALVINGS = 34;
const CLOCK_ROUNDING = 1e-9;

/** Moves particles on through time, and through the apertures that they meet. */
export class Flight {
  /** How long each particle flies for, and how long before the end of this frame it stops. */
  seconds = 0;
  early = 0;
  readonly #chambers: ChamberIndex;
  readonly #time: Time;
  readonly #arc = new Arc();
  readonly #passage: Passage;
  readonly #start = vector3();
  readonly #local = vector3();
  #swarm!: Swarm;
  #room = NO_ENTITY;
  #chamber = new Chamber();
  /** Seconds still to fly, from the start of the present leg. */
  #left = 0;

  constructor(world: World) {
    this.#chambers = world.resource(Chambers);
    this.#passage = new Passage(this.#chambers);
    this.#time = world.resource(Time);
  }

  begin(swarm: Swarm): void {
    this.#swarm = swarm;
    this.#arc.share = swarm.recipe.fields.gravity;
    this.#arc.drag = swarm.recipe.fields.drag;
    this.#enter(swarm.nozzle.now.room);
  }

  /** Returns false for a particle that is lost in a loop of portals. */
  fly(data: Float64Array, at: number): boolean {
    let exit: GateEnd | null = null;
    this.#left = this.seconds;
    this.#settleIn(data, at);
    for (let hops = 0; this.#left > 0; ) {
      const mayCross = this.#chamber.gateCount > 0 && !this.#swarm.isEverywhere;
      this.#arc.seconds = mayCross ? Math.min(this.#left, LONGEST_LEG) : this.#left;
      this.#arc.trace(data, at);
      const gate: Gate | null = mayCross ? this.#firstGate(data, at, exit) : null;
      this.#arc.follow(data, at);
      this.#left -= this.#arc.seconds;
      exit = gate?.exit ?? null;
      if (!gate) continue;
      this.#pass(data, at, gate);
      if (++hops === MOST_HOPS) return false;
    }
    return true;
  }

  #enter(room: Entity): void {
    this.#room = room;
    this.#chamber = this.#chambers.of(room);
  }

  #settleIn(data: Float64Array, at: number): void {
    const room = (data[at + ROOM] | 0) as Entity;
    if (room !== this.#room) this.#enter(room);
    if (data[at + CARRIES_GRAVITY] === 1) return;
    for (let i = 0; i < 3; i++) data[at + GRAVITY + i] = this.#chamber.gravity[i] * data[at + SCALE];
  }

  #pass(data: Float64Array, at: number, gate: Gate): void {
    if (gate.entry.hasMoved || gate.exit.hasMoved) this.#passage.carryMoving(data, at, gate, this.#lagAt(0), this.#time.delta);
    else this.#passage.carry(data, at, gate);
    this.#settleIn(data, at);
  }

  /** Cuts the arc short at the first gate that it goes into. */
  #firstGate(data: Float64Array, at: number, justLeft: GateEnd | null): Gate | null {
    const { gates, gateCount } = this.#chamber;
    const start = readLanes(data, at + POSITION, this.#start);
    let first: Gate | null = null;
    for (let i = 0; i < gateCount; i++) {
      const { entry } = gates[i];
      const startsInFront = entry.faces(start, entry.hasMoved ? this.#lagAt(0) : 0);
      if (startsInFront === this.#endsInFront(entry) || !this.#isNear(data, at, entry)) continue;
      if (justLeft && entry.liesInPlaneOf(justLeft)) continue;
      if (startsInFront) first = this.#goesIn(data, at, gates[i]) ? gates[i] : first;
      else {
        data[at + LEAVING] = entry.opening.entity;
        data[at + CAME_BY] = NO_ENTITY;
      }
    }
    return first;
  }

  #endsInFront(entry: GateEnd): boolean {
    return entry.faces(this.#arc.end, entry.hasMoved ? this.#lagAt(this.#arc.seconds) : 0);
  }

  #isNear(data: Float64Array, at: number, { pose, radius }: GateEnd): boolean {
    const reach = 2 * vec3d.distance(this.#start, this.#arc.end) + data[at + SIZE] * data[at + SCALE] * this.#swarm.recipe.largestGrowth;
    return vec3d.distance(this.#start, pose.position) <= radius + reach;
  }

  /** For an arc that passes the plane from the front. If it goes in, the arc ends just behind the plane. */
  #goesIn(data: Float64Array, at: number, gate: Gate): boolean {
    const arc = this.#arc;
    const whole = arc.seconds;
    let behind = whole;
    for (let i = 0, inFront = 0; i < HALVINGS; i++) {
      arc.seconds = (inFront + behind) / 2;
      arc.trace(data, at);
      if (this.#endsInFront(gate.entry)) inFront = arc.seconds;
      else behind = arc.seconds;
    }
    arc.seconds = behind;
    arc.trace(data, at);
    const local = gate.entry.localPoint(arc.end, this.#lagAt(behind), this.#local);
    if (gate.entry.opening.contains(local[0], local[1]) && this.#wasThere(gate)) return true;
    arc.seconds = whole;
    arc.trace(data, at);
    return false;
  }

  /** A swarm that catches up must not use a portal before it opened. One that is as old as the emitter counts for its pre-warming. */
  #wasThere({ since }: Gate): boolean {
    const when = this.#time.elapsed - this.early - this.#left + this.#arc.seconds;
    return since <= Math.max(when, this.#swarm.addedAt) + CLOCK_ROUNDING;
  }

  /** The moment that is this many seconds into the leg: 0 is this frame, and 1 the last or any time before it. */
  #lagAt(seconds: number): number {
    const ago = this.early + this.#left - seconds;
    return ago < this.#time.delta ? ago / this.#time.delta : 1;
  }
}
