import { type Channel, GameRestarted, type Placement } from '../../components/page.ts';
import { TransomError } from '../../engine/error.ts';
import { CanvasSlot } from './canvas-slot.ts';
import { hireWorker } from './hire-worker.ts';
import { Line } from './line.ts';
import { Mailbox } from './mailbox.ts';
import { type LaunchOptions, setupOf } from './options.ts';
import type { Order } from './protocol.ts';

/** Chooses where a game runs, starts it there, and starts it again when its worker dies. */
export class Supervisor {
  placement: Placement = 'worker';
  reason = 'The worker can draw.';
  readonly slot: CanvasSlot;
  readonly #options: LaunchOptions;
  readonly #mailbox = new Mailbox((letter, transfer) => this.#line.post(letter, transfer));
  #line!: Line;
  #save: string | undefined;
  #worker: Worker | undefined;
  #opening: ReturnType<typeof setTimeout> | undefined;
  #disposal: Promise<void> | undefined;

  constructor(options: LaunchOptions) {
    this.#options = options;
    this.#save = JSON.stringify(options.save);
    this.slot = new CanvasSlot(options.canvas);
  }

  get channel(): Channel {
    return this.#mailbox.channel;
  }

  async start(): Promise<void> {
    try {
      const obstacle = await this.#tryWorker();
      if (obstacle) await this.#startOnMainThread(obstacle);
    } catch (error) {
      await this.dispose();
      throw error;
    }
    // A task later, the caller of `launch` has had its turn to listen.
    this.#opening = setTimeout(() => this.#mailbox.open());
    this.#keepAlive().catch(this.#options.onError ?? ((error: unknown) => reportError(error)));
  }

  dispose(): Promise<void> {
    clearTimeout(this.#opening);
    this.#disposal ??= this.#end();
    return this.#disposal;
  }

  /** Resolves with why the game is not running in a worker, if it is not. A fault of the game's own is thrown. */
  async #tryWorker(): Promise<string | null> {
    if (!this.#options.worker) return 'No worker was given.';
    if (!navigator.gpu) return 'The page has no WebGPU.';
    const obstacle = await this.#startWorker();
    const error = obstacle ? undefined : await Promise.race([this.#line.running, this.#line.broken]);
    if (error && error.code !== 'device-refused') throw error;
    const cause = (obstacle ?? error)?.fault.message ?? null;
    if (cause) await this.#end();
    return cause;
  }

  /** Gives the canvas to a new worker, once that has said that it can draw. Resolves with what prevented it, if anything did. */
  async #startWorker(): Promise<TransomError | null> {
    const { worker: create, silenceSeconds = 10 } = this.#options;
    const line = this.#openLine();
    try {
      this.#worker = create?.() as Worker;
      const answer = await Promise.race([hireWorker(this.#worker, line, silenceSeconds), line.broken]);
      if (answer instanceof TransomError) return answer;
      if (answer.obstacle) return cannotDraw(answer.obstacle);
      const order: Order = {
        kind: 'transom-order',
        port: line.farEnd,
        canvas: this.slot.transfer(),
        setup: setupOf(this.#options, this.#save),
      };
      line.watch(this.slot.canvas, (report) => line.post(report));
      this.#worker.postMessage(order, [order.port, order.canvas]);
      line.isAnswered = true;
      return null;
    } catch (error) {
      return cannotDraw(`The worker could not be started (${error}).`);
    }
  }

  async #startOnMainThread(reason: string): Promise<void> {
    this.placement = 'main';
    this.reason = reason;
    this.slot.requireUsable();
    const line = this.#openLine();
    const { Session } = await import('./session.ts');
    const session = new Session(line.farEnd, 'main', setupOf(this.#options, this.#save));
    await session.start(this.slot.canvas, async () => (await this.#options.main()).default);
    line.isAnswered = true;
    // Posting would make the mouse a frame late.
    line.watch(this.slot.canvas, (report) => session.receive(report));
    const error = await Promise.race([line.running, line.broken]);
    if (error) throw error;
  }

  async #keepAlive(): Promise<void> {
    const { maxRestarts = 3 } = this.#options;
    let error = await this.#line.broken;
    for (let restarts = 1; this.placement === 'worker' && restarts <= maxRestarts; restarts++) {
      console.warn('Transom: the worker died, and is being started again.', error);
      this.#save = this.#line.checkpoint ?? this.#save;
      this.#line.close();
      this.#retire();
      const starting = this.#startWorker();
      this.#announce(error, restarts);
      error = (await starting) ?? (await this.#line.broken);
    }
    await this.dispose();
    throw this.placement === 'worker' ? givenUp(error, maxRestarts) : error;
  }

  /** In a microtask of its own, so that a listener that throws does not stop the restart. */
  #announce({ fault }: TransomError, restarts: number): void {
    queueMicrotask(() => this.#mailbox.deliver({ kind: 'letter', name: GameRestarted.name, payload: { cause: fault, restarts } }));
  }

  #openLine(): Line {
    this.#line = new Line(this.#options, this.#mailbox);
    return this.#line;
  }

  async #end(): Promise<void> {
    await this.#line?.dispose();
    this.#retire();
  }

  #retire(): void {
    this.#worker?.terminate();
    this.#worker = undefined;
    this.slot.renew();
  }
}

function cannotDraw(message: string): TransomError {
  return new TransomError({ code: 'worker-unable', message, fix: 'Reload the page.' });
}

function givenUp(cause: TransomError, restarts: number): TransomError {
  const message = `The game's worker died, and has already been started again ${restarts} times. ${cause.fault.message}`;
  return new TransomError({ code: 'worker-died', message, fix: cause.fix }, { cause });
}
