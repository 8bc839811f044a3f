import { field } from '../ecs/fields.ts';
import { type Resource, resource, settings } from '../ecs/resource.ts';
import type { World } from '../ecs/world.ts';

/** The pace of the game: the length of its fixed step, slow motion and pause. Change it with `world.configure`. */
export const Timing = settings('Timing', {
  step: field.number(1 / 60, { min: 0.0001, doc: 'Seconds in a fixed step.' }),
  speed: field.number(1, { min: 0, max: 1000, doc: 'Game seconds for each real second. 0 pauses the game.' }),
  longestFrame: field.number(0.25, { above: 0, doc: 'Real seconds beyond which a frame is cut short, so a stall runs few steps.' }),
});

/** All times are in game seconds. */
export interface Time {
  /** The length of this frame or, in `FixedUpdate`, of the step. */
  readonly delta: number;
  /** Up to the end of this frame or, in `FixedUpdate`, of the step. */
  readonly elapsed: number;
  /** Frames and fixed steps begun so far. */
  readonly frames: number;
  readonly steps: number;
  /** How far the frame has got into the next fixed step, from 0 to 1. */
  readonly overstep: number;
  readonly inFixedStep: boolean;
  readonly paused: boolean;
}

/** Frames that add up to a whole step must run it, though their sum may fall a rounding error short. */
const ROUNDING = 1e-9;

class FrameClock implements Time {
  delta = 0;
  elapsed = 0;
  frames = 0;
  steps = 0;
  overstep = 0;
  inFixedStep = false;
  /** A tool's pause, which the game's own `Timing` knows nothing of. */
  isHeld = false;
  readonly #world: World;
  #frameLength = 0;
  #stepped = 0;
  #unstepped = 0;

  constructor(world: World) {
    this.#world = world;
  }

  get paused(): boolean {
    return this.isHeld || this.#world.resource(Timing).speed === 0;
  }

  /** The game seconds that fixed steps have covered. */
  get stepped(): number {
    return this.#stepped;
  }

  /** Goes on from the end of a saved step. */
  resume(stepped: number, steps: number): void {
    this.#stepped = this.elapsed = stepped;
    this.#unstepped = this.overstep = 0;
    this.steps = steps;
  }

  beginFrame(realSeconds: number): void {
    const { speed, longestFrame } = this.#world.resource(Timing);
    this.#frameLength = this.isHeld ? 0 : Math.min(realSeconds, longestFrame) * speed;
    this.#unstepped += this.#frameLength;
    this.frames++;
    this.#showFrameTime();
  }

  /** Enters the next fixed step if one is due. Otherwise goes back to frame time and returns false. */
  nextStep(): boolean {
    const { step } = this.#world.resource(Timing);
    if (this.#unstepped < step - ROUNDING) {
      this.overstep = Math.max(this.#unstepped / step, 0);
      this.#showFrameTime();
      return false;
    }
    this.#unstepped -= step;
    this.#stepped += step;
    this.steps++;
    this.inFixedStep = true;
    this.delta = step;
    this.elapsed = this.#stepped;
    return true;
  }

  #showFrameTime(): void {
    this.inFixedStep = false;
    this.delta = this.#frameLength;
    this.elapsed = this.#stepped + this.#unstepped;
  }
}

export const Clock = resource('Time', (world) => new FrameClock(world));

/** The clock, for reading. Change its pace with `Timing`. */
export const Time: Resource<Time> = Clock;
