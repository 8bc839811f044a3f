import { Warn } from '../../engine/app/warnings.ts';
import type { World } from '../../engine/ecs/world.ts';
import { saveWorld } from '../../systems/saves/save-world.ts';
import { failureOf } from './protocol.ts';

/** Saves a world every so often. A save goes out as text, which costs the page next to nothing to receive and keep. */
export class Checkpoints {
  readonly #world: World;
  readonly #interval: number;
  readonly #keep: (save: string) => void;
  #unsaved = 0;
  #hasWarned = false;

  constructor(world: World, seconds: number, keep: (save: string) => void) {
    this.#world = world;
    this.#interval = seconds;
    this.#keep = keep;
  }

  afterFrame(seconds: number): void {
    this.#unsaved += seconds;
    if (this.#unsaved >= this.#interval) this.take();
  }

  /** A world that cannot be saved plays on, and the last checkpoint stands. */
  take(): void {
    if (this.#unsaved === 0 || this.#interval === Infinity) return;
    this.#unsaved = 0;
    try {
      this.#keep(JSON.stringify(saveWorld(this.#world)));
    } catch (error) {
      const { message, fix } = failureOf(error).fault;
      if (!this.#hasWarned) this.#world.resource(Warn)({ code: 'no-checkpoint', message: `No checkpoint was taken. ${message}`, fix });
      this.#hasWarned = true;
    }
  }
}
