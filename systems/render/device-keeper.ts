// Everything on the GPU is made from what the world holds, so a lost device costs only the time to make it all again.

import { PendingWork } from '../../components/assets.ts';
import { DeviceLost, DeviceRestored } from '../../components/device.ts';
import type { App } from '../../engine/app/app.ts';
import { Render } from '../../engine/app/frame.ts';
import { systemsIn } from '../../engine/app/schedules.ts';
import { systemSet } from '../../engine/app/system.ts';
import { resource } from '../../engine/ecs/resource.ts';
import type { World } from '../../engine/ecs/world.ts';
import { TransomError } from '../../engine/error.ts';
import { livesOnDevice } from '../../engine/gpu/device-resource.ts';
import { sleep } from '../../engine/sleep.ts';
import { Gpu, type RenderDevice } from './gpu.ts';

/** Makes pipelines, and whatever else must be there before a frame is drawn. */
export type DeviceSetUp = (world: World) => unknown;

/** Every system that touches the device. None runs while it is lost. */
export const UsesDevice = systemSet('UsesDevice');

/** Milliseconds before each try at a new device. A browser has none to give while it restarts its GPU process. */
const WAITS = [0, 100, 250, 500, 1000, 2000, 4000, 8000];

/** Keeps a world supplied with a working device. */
export class DeviceKeeper {
  #isLost = false;
  #failure: TransomError | undefined;
  #recovery: Promise<void> | undefined;
  readonly #app: App;
  readonly #reopen: (() => Promise<RenderDevice>) | undefined;
  readonly #setUps: DeviceSetUp[] = [];
  readonly #running = new Set<Promise<unknown>>();

  constructor(app: App, gpu: RenderDevice, reopen: (() => Promise<RenderDevice>) | undefined) {
    this.#app = app;
    this.#reopen = reopen;
    this.#adopt(gpu);
  }

  get isReady(): boolean {
    return !this.#isLost;
  }

  /** Throws if the device is gone for good, so that the game stops with the reason and does not play on unseen. */
  canDraw(): boolean {
    if (this.#failure) throw this.#failure;
    return !this.#isLost;
  }

  /** Runs it now, and again on every later device. */
  async add(setUp: DeviceSetUp): Promise<void> {
    await this.use(setUp);
    this.#setUps.push(setUp);
  }

  /** Does work on a device that outlasts it, starting again if one does not. */
  async use<Result>(work: (world: World) => Result): Promise<Awaited<Result>> {
    for (;;) {
      while (this.#recovery) await this.#recovery;
      this.#app.disposed.throwIfAborted();
      this.canDraw();
      const gpu = this.#app.world.resource(Gpu);
      const outcome = await this.#attempt(work);
      if (gpu.isLost) continue;
      if (outcome.status === 'rejected') throw outcome.reason;
      return outcome.value;
    }
  }

  async #attempt<Result>(work: (world: World) => Result): Promise<PromiseSettledResult<Awaited<Result>>> {
    const running = Promise.allSettled([(async () => work(this.#app.world))()]);
    this.#running.add(running);
    const [outcome] = await running;
    this.#running.delete(running);
    // A loss may fail the work a moment before it is announced.
    if (outcome.status === 'rejected') await this.#wait(0);
    return outcome;
  }

  #adopt(gpu: RenderDevice): void {
    const { world, disposed } = this.#app;
    world.insertResource(Gpu, gpu);
    // The device may serve other Apps after this one, and must not keep it alive.
    let lose: ((message: string) => void) | undefined = this.#lose.bind(this, gpu);
    disposed.addEventListener('abort', () => (lose = undefined));
    gpu.device.lost.then(({ message }) => lose?.(message));
  }

  #lose(gpu: RenderDevice, message: string): void {
    gpu.isLost = true;
    gpu.ledger.destroyAll();
    const { world } = this.#app;
    // One that was opened in a recovery and then passed over is no loss.
    if (this.#isLost || gpu !== world.resource(Gpu)) return;
    const recovery = this.#recover(message).finally(() => {
      if (this.#recovery === recovery) this.#recovery = undefined;
      world.resource(PendingWork).delete(recovery);
    });
    this.#isLost = true;
    this.#recovery = recovery;
    world.resource(PendingWork).add(recovery);
    world.send(DeviceLost, { message });
  }

  async #recover(message: string): Promise<void> {
    let cause: unknown;
    for (const wait of this.#reopen ? WAITS : []) {
      // What was begun on the old device must not land among the new one's things.
      await Promise.all([...this.#running, this.#wait(wait)]);
      if (this.#app.disposed.aborted) return;
      try {
        return await this.#rebuild(await (this.#reopen as () => Promise<RenderDevice>)());
      } catch (error) {
        cause = error;
      }
    }
    const fix = this.#reopen ? 'Restart the browser, or update the graphics driver.' : 'Give renderPlugin a `reopen`.';
    this.#failure = new TransomError(
      { code: 'device-lost', message: `The GPU was lost, and did not come back. ${message}`, fix },
      { cause },
    );
  }

  async #rebuild(gpu: RenderDevice): Promise<void> {
    const { world, disposed } = this.#app;
    if (disposed.aborted) return gpu.ledger.destroyAll();
    world.resource(Gpu).ledger.destroyAll();
    world.removeResources(livesOnDevice);
    this.#adopt(gpu);
    // In turn, as each may need what an earlier one makes.
    for (const setUp of this.#setUps) {
      const outcome = await this.#attempt(setUp);
      if (outcome.status === 'rejected') throw outcome.reason;
      if (gpu.isLost) throw new Error('The new device was lost too.');
      if (disposed.aborted) return gpu.ledger.destroyAll();
    }
    for (const system of systemsIn(world, Render, UsesDevice)) world.forgetRuns(system);
    this.#isLost = false;
    world.send(DeviceRestored);
  }

  #wait(milliseconds: number): Promise<void> {
    return sleep(milliseconds, this.#app.disposed);
  }
}

export const Keeper = resource<DeviceKeeper>('DeviceKeeper');
