import { Handovers } from '../../components/assets.ts';
import type { World } from '../../engine/ecs/world.ts';
import { sleep } from '../../engine/sleep.ts';
import { type AssetFile, Library } from './library.ts';
import { unlessAborted } from './until-loaded.ts';

/** Milliseconds of work after which frames get a turn. */
const SLICE = 4;

/** Work that gets entities ready while frames go on, and the files and other things that it holds for them meanwhile. */
export class Preparation {
  readonly world: World;
  readonly signal: AbortSignal;
  readonly #releases: (() => void)[] = [];
  #sliceEnd = 0;

  constructor(world: World, signal: AbortSignal) {
    this.world = world;
    this.signal = signal;
  }

  hold(release: () => void): void {
    this.#releases.push(release);
  }

  /** Loads files and holds them. Telling of their faults is left to the caller. */
  async load(wanted: readonly { readonly kind: string; readonly path: string }[]): Promise<AssetFile[]> {
    this.signal.throwIfAborted();
    const library = this.world.resource(Library);
    const uses = wanted.map(({ kind, path }) => library.use(kind, path));
    for (const use of uses) this.hold(() => library.release(use));
    await unlessAborted(Promise.all(uses.map(({ file }) => file.settled)), this.signal);
    this.signal.throwIfAborted();
    for (const { file } of uses) file.isReported = true;
    return uses.map(({ file }) => file);
  }

  /** Does the work for each item, a slice at a time. */
  async each<Item>(items: Iterable<Item>, work: (item: Item) => void): Promise<void> {
    for (const item of items) {
      if (performance.now() > this.#sliceEnd) await this.#pause();
      this.signal.throwIfAborted();
      work(item);
    }
  }

  release(): void {
    for (const release of this.#releases.splice(0)) release();
  }

  /** Keeps what it holds until systems have had a frame in which to take it up. */
  handOver(): void {
    for (const release of this.#releases.splice(0)) this.world.resource(Handovers).push(release);
  }

  async #pause(): Promise<void> {
    await sleep(0, this.signal);
    this.#sliceEnd = performance.now() + SLICE;
  }
}
