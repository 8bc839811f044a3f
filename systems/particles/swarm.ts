import type { Entity, EntityHandle } from '../../engine/ecs/entity.ts';
import { resource } from '../../engine/ecs/resource.ts';
import { Nozzle } from './nozzle.ts';
import { Pool } from './pool.ts';
import type { Recipe } from './recipe.ts';

/** An emitter and its particles. */
export class Swarm {
  /** `null` once the emitter has gone, and left its particles to live out their lives. */
  entity: Entity | null;
  recipe: Recipe;
  readonly pool = new Pool();
  readonly nozzle = new Nozzle();
  isHidden = false;
  isEverywhere = false;

  /** Game times: when the emitter was added, when its own clock read 0, and up to when its particles have been simulated. */
  readonly addedAt: number;
  startedAt: number;
  simulatedTo: number;
  /** How many the rate has asked for since the start, with the fraction of the next. */
  poured = 0;
  /** Counts of its restarts and of the particles that code has asked for, so that each gets new random numbers. */
  run = 0;
  ordered = 0;
  /** Asked for by code, and not yet born. */
  owed = 0;

  /** Whether it is simulated in this frame, and whether it must be, as something has happened to it that cannot be replayed. */
  isAwake = false;
  hasChanged = false;
  /** The rooms that its particles could get to, and the frame in which that was worked out. */
  rooms: readonly Entity[] = [];
  surveyedIn = -1;
  /** The game time until which some may be elsewhere, as the emitter or a portal has changed since they were born. */
  restlessUntil = 0;
  hasWarned = false;

  constructor(entity: Entity, recipe: Recipe, now: number) {
    this.entity = entity;
    this.recipe = recipe;
    this.addedAt = now;
    this.startedAt = this.simulatedTo = now - recipe.fields.prewarm;
  }

  restart(): void {
    this.startedAt = this.simulatedTo;
    this.poured = 0;
    this.run++;
  }

  /** Keeps it awake until every particle that is now alive has died. */
  disturb(now: number): void {
    this.restlessUntil = Math.max(this.restlessUntil, now + this.recipe.longestLife);
  }
}

export class SwarmIndex {
  readonly all: Swarm[] = [];
  readonly byEntity = new Map<Entity, Swarm>();
  /** Live particles, in all. */
  count = 0;
  /** The game time at which this frame began. */
  frameStart = 0;
  /** Goes up when a swarm comes, goes or gets another recipe. */
  version = 0;
  /** Emitters to despawn. */
  readonly done: EntityHandle[] = [];
}

export const Swarms = resource('Swarms', () => new SwarmIndex());
