import { PARTICLE_LIMITS } from '../../components/particles.ts';
import { Time } from '../../engine/app/time.ts';
import { resource } from '../../engine/ecs/resource.ts';
import type { World } from '../../engine/ecs/world.ts';
import { warnAbout } from '../warn-about.ts';
import { Dice, ROLL } from './dice.ts';
import { Flight } from './flight.ts';
import { Launcher } from './launch.ts';
import { AGE, ANGLE, FIRST_FRAME, LANES, LIFETIME, SCALE, SIZE, SPIN } from './pool.ts';
import { type Swarm, type SwarmIndex, Swarms } from './swarm.ts';

/** Streams of random numbers. The bursts' follow these. */
const STREAM = { ordered: 0, rate: 1, bursts: 2 } as const;

/** Seconds. Whatever falls due at the very end of a frame is born in the next, whichever way the clock has rounded. */
export const ROUNDING = 1e-9;

/** Brings swarms up to a time: ages and moves their particles, and gives birth to those that have fallen due on the way. */
export class Advancer {
  readonly #world: World;
  readonly #swarms: SwarmIndex;
  readonly #time: Time;
  readonly #dice = new Dice();
  readonly #flight: Flight;
  readonly #launcher: Launcher;
  #swarm!: Swarm;
  /** The stretch that is being simulated, on the emitter's own clock, and the time up to which it emits. */
  #from = 0;
  #to = 0;
  #until = 0;

  constructor(world: World) {
    this.#world = world;
    this.#swarms = world.resource(Swarms);
    this.#time = world.resource(Time);
    this.#flight = new Flight(world);
    this.#launcher = new Launcher(world, this.#dice);
  }

  /** Up to the end of this frame or, to catch up before something changes, to its start. */
  advance(swarm: Swarm, moment: 'start' | 'end'): void {
    const time = moment === 'end' ? this.#time.elapsed : this.#swarms.frameStart;
    if (time <= swarm.simulatedTo + ROUNDING) return;
    const { emitting, duration } = swarm.recipe.fields;
    this.#begin(swarm);
    this.#flight.early = this.#time.elapsed - time;
    this.#flight.seconds = time - swarm.simulatedTo;
    this.#from = swarm.simulatedTo - swarm.startedAt;
    this.#to = time - swarm.startedAt;
    this.#until = Math.min(this.#to, duration ?? Infinity);
    swarm.simulatedTo = time;
    this.#age();
    if (!emitting || !swarm.entity || this.#until <= this.#from) return;
    this.#burst();
    this.#pour();
  }

  /** Gives birth to these at once. The swarm must be at the end of the frame. */
  emit(swarm: Swarm, count: number): void {
    this.#begin(swarm);
    this.#flight.early = this.#flight.seconds = 0;
    this.#dice.choose(swarm.recipe.fields.seed, 0, STREAM.ordered);
    for (let i = 0; i < count && this.#bear(swarm.ordered++); i++);
  }

  #begin(swarm: Swarm): void {
    this.#swarm = swarm;
    this.#flight.begin(swarm);
  }

  #age(): void {
    const { pool } = this.#swarm;
    const { data, count } = pool;
    for (let at = (count - 1) * LANES; at >= 0; at -= LANES) {
      data[at + AGE] += this.#flight.seconds;
      if (data[at + AGE] >= data[at + LIFETIME] - ROUNDING || !this.#flight.fly(data, at)) pool.remove(at);
    }
    this.#swarms.count -= count - pool.count;
  }

  /** Youngest first, so that the work ends with the first that is too old to be alive, however long the stretch. */
  #pour(): void {
    const swarm = this.#swarm;
    const { rate, seed } = swarm.recipe.fields;
    const first = Math.ceil(swarm.poured - rate * ROUNDING);
    swarm.poured += rate * (this.#until - this.#from);
    this.#dice.choose(seed, swarm.run, STREAM.rate);
    for (let serial = Math.ceil(swarm.poured - rate * ROUNDING) - 1; rate > 0 && serial >= first; serial--) {
      this.#flight.seconds = (swarm.poured - serial) / rate + this.#to - this.#until;
      if (!this.#bear(serial)) return;
    }
  }

  #burst(): void {
    const { bursts, seed } = this.#swarm.recipe.fields;
    for (let i = 0; i < bursts.length; i++) {
      const { time, count, every } = bursts[i];
      const last = every === null ? 0 : Math.ceil((this.#until - ROUNDING - time) / every) - 1;
      this.#dice.choose(seed, this.#swarm.run, STREAM.bursts + i);
      for (let repeat = last; repeat >= 0 && count > 0; repeat--) {
        const due = time + repeat * (every ?? 0);
        if (due < this.#from - ROUNDING || due >= this.#until - ROUNDING) break;
        this.#flight.seconds = this.#to - due;
        if (!this.#bearMany(repeat * count, count)) break;
      }
    }
  }

  #bearMany(first: number, count: number): boolean {
    for (let i = 0; i < count; i++) if (!this.#bear(first + i)) return false;
    return true;
  }

  /** One that is as old as the flight is long. Returns false if there is no use in trying another as old or older. */
  #bear(serial: number): boolean {
    const { pool, recipe } = this.#swarm;
    const age = this.#flight.seconds;
    if (age >= recipe.longestLife - ROUNDING) return false;
    this.#dice.roll(serial);
    if (age >= this.#dice.between(recipe.fields.lifetime, ROLL.lifetime) - ROUNDING) return true;
    if (!this.#hasRoom()) return false;
    const at = pool.draft();
    this.#describe(pool.data, at);
    this.#launcher.ago = this.#flight.early + age;
    this.#launcher.launch(this.#swarm, pool.data, at);
    if (!(pool.data[at + SCALE] > 0) || !this.#flight.fly(pool.data, at)) return false;
    pool.count++;
    this.#swarms.count++;
    return true;
  }

  #describe(data: Float64Array, at: number): void {
    const dice = this.#dice;
    const { lifetime, size, angle, spin } = this.#swarm.recipe.fields;
    data[at + AGE] = this.#flight.seconds;
    data[at + LIFETIME] = dice.between(lifetime, ROLL.lifetime);
    data[at + SIZE] = dice.between(size, ROLL.size);
    data[at + ANGLE] = dice.between(angle, ROLL.angle);
    data[at + SPIN] = dice.between(spin, ROLL.spin);
    data[at + FIRST_FRAME] = dice.rolls[ROLL.frame];
  }

  #hasRoom(): boolean {
    const swarm = this.#swarm;
    const { maxCount } = swarm.recipe.fields;
    const isFull = swarm.pool.count >= maxCount;
    if (!isFull && this.#swarms.count < PARTICLE_LIMITS.perWorld) return true;
    if (swarm.hasWarned || !swarm.entity) return false;
    swarm.hasWarned = true;
    warnAbout(this.#world, swarm.entity, {
      code: 'too-many-particles',
      field: 'ParticleEmitter.maxCount',
      message: `${isFull ? `It has its ${maxCount}` : `The world has its ${PARTICLE_LIMITS.perWorld}`} particles, so some are not born.`,
      fix: isFull ? 'Raise maxCount, or lower the rate or the lifetime.' : 'Lower the rates or the lifetimes of the emitters.',
    });
    return false;
  }
}

export const Advancing = resource('ParticleAdvancer', (world) => new Advancer(world));
