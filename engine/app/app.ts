import type { ComponentType } from '../ecs/component.ts';
import type { Settings } from '../ecs/resource.ts';
import { invalidValue } from '../ecs/schema.ts';
import { World, type WorldOptions } from '../ecs/world.ts';
import { TransomError } from '../error.ts';
import { runFrame, Startup } from './frame.ts';
import { register } from './registry.ts';
import { addRule, runSchedule } from './schedules.ts';
import { addState, type State } from './state.ts';
import { listOf, type OneOrMany, type Schedule, type System, type SystemOptions, type SystemSet } from './system.ts';
import { Timing } from './time.ts';

/** Adds a feature to an App. It may add the plugins that it needs: each function is only ever called once. */
export type Plugin = (app: App) => unknown;

export type Plugins = Plugin | readonly Plugins[];

/** Starts calling `app.update`, and returns a function that stops doing so. */
export type Runner = (app: App) => () => void;

/** A world, the systems that run on it, and the loop that runs them. */
export class App {
  readonly world: World;
  readonly #plugins = new Set<Plugin>();
  readonly #cleanUps: (() => void)[] = [];
  readonly #onStop: (() => void)[] = [];
  #runner: Runner = runOnTimer;
  #stop: (() => void) | undefined;
  #pluginsLoading = 0;
  #started = false;
  #updating = false;
  readonly #life = new AbortController();

  constructor(options?: WorldOptions) {
    this.world = new World(options);
  }

  /** Aborts when the App is disposed. Give it to listeners and to work that must end with the App. */
  get disposed(): AbortSignal {
    return this.#life.signal;
  }

  /** Adds plugins in order, waiting for each. */
  async addPlugins(...plugins: Plugins[]): Promise<this> {
    this.#pluginsLoading++;
    try {
      for (const plugin of plugins) {
        if (Array.isArray(plugin)) await this.addPlugins(...plugin);
        else await this.#addPlugin(plugin as Plugin);
      }
    } finally {
      this.#pluginsLoading--;
    }
    return this;
  }

  addSystems(schedule: Schedule, systems: OneOrMany<System>, options: SystemOptions = {}): this {
    const members = listOf(systems);
    if (members.length === 0 || members.some((system) => typeof system !== 'function')) {
      throw new TransomError(invalidValue('addSystems', systems, 'a schedule, then a function or a list of functions'));
    }
    addRule(this.world, schedule, { members, options });
    return this;
  }

  /** Orders, nests or gates whole sets within one schedule. */
  configureSets(schedule: Schedule, sets: OneOrMany<SystemSet>, options: SystemOptions): this {
    addRule(this.world, schedule, { members: listOf(sets), options });
    return this;
  }

  addState(state: State): this {
    addState(this.world, state);
    return this;
  }

  /** Lets levels and saves hold a game's own components and settings. */
  register(...types: ((ComponentType & { readonly kind: 'component' | 'relation' }) | Settings)[]): this {
    for (const type of types) register(this.world, type);
    return this;
  }

  setRunner(runner: Runner): this {
    this.#runner = runner;
    return this;
  }

  /** Is called each time that the loop stops. */
  onStop(listener: () => void): this {
    this.#onStop.push(listener);
    return this;
  }

  /** Clean-ups run in the reverse of the order in which they were given. */
  onDispose(cleanUp: () => void): this {
    this.#cleanUps.push(cleanUp);
    return this;
  }

  /** Runs one frame that lasts this many real seconds: by default, exactly one fixed step. 0 runs no step. */
  update(seconds: number = this.world.resource(Timing).step): void {
    this.#requireReady();
    if (!(seconds >= 0)) throw new TransomError(invalidValue('update', seconds, 'a number of seconds, 0 or more'));
    this.#updating = true;
    try {
      if (!this.#started) {
        this.#started = true;
        runSchedule(this.world, Startup);
      }
      runFrame(this.world, seconds);
    } finally {
      this.#updating = false;
      if (this.disposed.aborted) this.#cleanUp();
    }
  }

  /** Starts the host's loop and returns at once. */
  run(): void {
    this.#requireReady();
    this.#stop ??= this.#runner(this);
  }

  stop(): void {
    if (!this.#stop) return;
    this.#stop();
    this.#stop = undefined;
    for (const listener of this.#onStop) listener();
  }

  /** Stops the App for good and frees what its plugins hold. Called by a system, it lets the frame finish first. */
  dispose(): void {
    this.stop();
    this.#life.abort(new TransomError({ code: 'app-disposed', message: 'The App has been disposed.', fix: 'Make a new one.' }));
    if (!this.#updating) this.#cleanUp();
  }

  async #addPlugin(plugin: Plugin): Promise<void> {
    if (typeof plugin !== 'function') throw new TransomError(invalidValue('addPlugins', plugin, 'a function that takes the App'));
    if (this.#plugins.has(plugin)) return;
    this.#plugins.add(plugin);
    await plugin(this);
  }

  #cleanUp(): void {
    for (const cleanUp of this.#cleanUps.splice(0).reverse()) cleanUp();
  }

  #requireReady(): void {
    this.disposed.throwIfAborted();
    if (this.#updating) {
      throw new TransomError({ code: 'nested-update', message: 'A system started a frame within a frame.', fix: 'Use runSchedule.' });
    }
    if (this.#pluginsLoading > 0) {
      throw new TransomError({ code: 'plugins-loading', message: 'Plugins are still loading.', fix: 'Await app.addPlugins first.' });
    }
  }
}

/** For runners. A frame that throws ends the loop, so that the error is reported once and not sixty times a second. */
export function updateOrStop(app: App, seconds: number): void {
  try {
    app.update(seconds);
  } catch (error) {
    app.stop();
    throw error;
  }
}

function runOnTimer(app: App): () => void {
  let last = performance.now();
  const tick = (): void => {
    const now = performance.now();
    const seconds = (now - last) / 1000;
    last = now;
    updateOrStop(app, seconds);
  };
  const timer = setInterval(tick, app.world.resource(Timing).step * 1000);
  return () => clearInterval(timer);
}
