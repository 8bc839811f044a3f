import { Meter } from '../../components/assets.ts';
import { Input } from '../../components/input.ts';
import { Page, type Placement } from '../../components/page.ts';
import { App, type Plugin } from '../../engine/app/app.ts';
import { Render } from '../../engine/app/frame.ts';
import type { World } from '../../engine/ecs/world.ts';
import { TransomError } from '../../engine/error.ts';
import { untilLoaded } from '../../systems/assets/until-loaded.ts';
import { onAnimationFrames } from '../browser/animation-frames.ts';
import type { Canvas } from '../browser/canvas.ts';
import { canvasPlugin } from '../browser/default-plugins.ts';
import { applyReport, Display } from '../browser/reports.ts';
import { corePlugins } from '../core-plugins.ts';
import { Checkpoints } from './checkpoints.ts';
import { Mailbox } from './mailbox.ts';
import { failureOf, type Setup, type ToGame, type ToPage } from './protocol.ts';

/** The page has uses of its own for these, when the game has none. */
const SHARED_CONTROLS = ['Wheel', 'MouseRight'];

/** The game's side of a launch: its App, and its end of the port. It is the same on either thread. */
export class Session {
  readonly #port: MessagePort;
  readonly #setup: Setup;
  readonly #app: App;
  readonly #checkpoints: Checkpoints;
  readonly #mailbox = new Mailbox((letter, transfer) => this.#post(letter, transfer));
  readonly #bound = SHARED_CONTROLS.map(() => false);

  constructor(port: MessagePort, placement: Placement, setup: Setup) {
    this.#port = port;
    this.#setup = setup;
    this.#app = new App(setup);
    this.#app.world.insertResource(Page, { ...this.#mailbox.channel, placement });
    const interval = placement === 'worker' ? setup.checkpointSeconds : Infinity;
    this.#checkpoints = new Checkpoints(this.#app.world, interval, (save) => this.#post({ kind: 'checkpoint', save }));
  }

  /** Resolves once it can `receive`, which is long before the game runs. The page hears how the rest goes. */
  async start(canvas: Canvas, importGame: () => Promise<Plugin>): Promise<void> {
    const app = await this.#app.addPlugins(corePlugins);
    app.world.resource(Meter).listeners.add((progress) => this.#post({ kind: 'progress', progress }));
    app.addSystems(Render, (world) => this.#tellBindings(world));
    app.setRunner(() => onAnimationFrames((seconds) => this.#runFrame(seconds)));
    this.#port.onmessage = ({ data }) => this.receive(data);
    this.#load(canvas, importGame).catch((error: unknown) => this.#fail(error));
  }

  receive(message: ToGame): void {
    try {
      if (message.kind === 'letter') this.#mailbox.deliver(message);
      else if (message.kind === 'ping') this.#post({ kind: 'pong' });
      else if (message.kind === 'dispose') this.#dispose();
      else applyReport(this.#app.world, message);
      // A hidden page is the likeliest to have its worker killed.
      if (message.kind === 'display' && message.display.visible === false) this.#checkpoints.take();
    } catch (error) {
      this.#fail(error);
    }
  }

  /** The device comes first, so that a browser that cannot draw says so before the game is downloaded. */
  async #load(canvas: Canvas, importGame: () => Promise<Plugin>): Promise<void> {
    const app = await this.#app.addPlugins(canvasPlugin(canvas, this.#setup));
    await app.addPlugins(requirePlugin(await importGame()));
    const { level, save } = this.#setup;
    if (level === undefined) await untilLoaded(app);
    else await (await import('../../systems/levels/open-level.ts')).openLevel(app, level);
    if (save !== undefined) await (await import('../../systems/saves/restore-world.ts')).restoreWorld(app, JSON.parse(save));
    app.run();
    this.#post({ kind: 'running' });
    this.#mailbox.open();
  }

  #runFrame(seconds: number): void {
    // A worker is not promised that its animation frames stop with the page's.
    if (!this.#app.world.resource(Display).visible) return;
    try {
      this.#app.update(seconds);
      this.#checkpoints.afterFrame(seconds);
    } catch (error) {
      this.#fail(error);
    }
  }

  #tellBindings(world: World): void {
    for (let index = 0; index < SHARED_CONTROLS.length; index++) {
      const isBound = world.resource(Input).isBound(SHARED_CONTROLS[index]);
      if (isBound !== this.#bound[index]) this.#post({ kind: 'bound', control: SHARED_CONTROLS[index], isBound });
      this.#bound[index] = isBound;
    }
  }

  #fail(thrown: unknown): void {
    this.#app.stop();
    this.#post({ kind: 'failed', failure: failureOf(thrown) });
  }

  #dispose(): void {
    try {
      this.#app.dispose();
    } finally {
      this.#post({ kind: 'disposed' });
      this.#port.close();
    }
  }

  #post(message: ToPage, transfer: Transferable[] = []): void {
    this.#port.postMessage(message, transfer);
  }
}

function requirePlugin(game: unknown): Plugin {
  if (typeof game === 'function') return game as Plugin;
  const fix = 'Export its plugin: export default function (app) { ... }';
  throw new TransomError({ code: 'game-not-plugin', message: "The game's module has no function as its default export.", fix });
}
