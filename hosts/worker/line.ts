import type { Control } from '../../components/input.ts';
import type { TransomError } from '../../engine/error.ts';
import { type Mix, Mixed, MixerWarned } from '../../systems/audio/mix.ts';
import { onAnimationFrames } from '../browser/animation-frames.ts';
import { Speakers } from '../browser/audio-speakers.ts';
import type { Reporter } from '../browser/reports.ts';
import { watchPage } from '../browser/watch-page.ts';
import type { Mailbox } from './mailbox.ts';
import type { LaunchOptions } from './options.ts';
import { errorOf, type ToGame, type ToPage } from './protocol.ts';

/** How long a game has to clear up, before its worker is ended anyway. */
const DISPOSE_MS = 2000;

/** The page's side of one life of a game: its end of the port, and all that listens on the game's behalf. */
export class Line {
  /** For the game. What is posted before the game has it waits there. */
  readonly farEnd: MessagePort;
  /** Resolves when the game runs. */
  readonly running: Promise<void>;
  /** Resolves with the first thing that goes wrong. */
  readonly broken: Promise<TransomError>;
  /** Whether a game has the far end. */
  isAnswered = false;
  /** The latest that the game has sent. */
  checkpoint: string | undefined;
  /** Hears of every message, and whether the game is then loading. */
  onMessage: (isLoading: boolean) => void = () => {};
  readonly #port: MessagePort;
  readonly #options: LaunchOptions;
  readonly #mailbox: Mailbox;
  readonly #open = new AbortController();
  readonly #bound = new Map<Control, boolean>();
  /** A worker has no Web Audio. They end with the line, so a game that starts again has nothing left playing. */
  readonly #speakers = new Speakers((payload) => this.post({ kind: 'letter', name: MixerWarned.name, payload }));
  #isRunning = false;
  #fraction = 1;
  #run!: () => void;
  #break!: (error: TransomError) => void;

  constructor(options: LaunchOptions, mailbox: Mailbox) {
    ({ port1: this.#port, port2: this.farEnd } = new MessageChannel());
    this.#options = options;
    this.#mailbox = mailbox;
    this.running = new Promise((resolve) => {
      this.#run = resolve;
    });
    this.broken = new Promise((resolve) => {
      this.#break = resolve;
    });
    this.#port.onmessage = ({ data }) => this.#receive(data);
    this.signal.addEventListener('abort', () => this.#speakers.close());
  }

  get signal(): AbortSignal {
    return this.#open.signal;
  }

  post(message: ToGame, transfer: Transferable[] = []): void {
    this.#port.postMessage(message, transfer);
  }

  watch(canvas: HTMLCanvasElement, report: Reporter): void {
    const isBound = (control: Control): boolean => this.#bound.get(control) ?? false;
    const poll = watchPage(canvas, report, { pointerLock: this.#options.pointerLock, isBound }, this.signal);
    this.signal.addEventListener('abort', onAnimationFrames(poll));
  }

  fail(error: TransomError): void {
    if (!this.signal.aborted) this.#break(error);
  }

  /** Stops listening at once. A game that has the far end is asked to clear up, and waited for. */
  async dispose(): Promise<void> {
    if (this.signal.aborted) return;
    this.#open.abort();
    if (this.isAnswered) await this.#askToDispose();
    this.close();
  }

  close(): void {
    this.#open.abort();
    this.#port.onmessage = null;
    this.#port.close();
  }

  #askToDispose(): Promise<void> {
    return new Promise((resolve) => {
      const timer = setTimeout(resolve, DISPOSE_MS);
      this.#port.onmessage = ({ data }: MessageEvent<ToPage>) => {
        if (data.kind !== 'disposed') return;
        clearTimeout(timer);
        resolve();
      };
      this.post({ kind: 'dispose' });
    });
  }

  #receive(message: ToPage): void {
    this.#isRunning ||= message.kind === 'running';
    if (message.kind === 'progress') this.#fraction = message.progress.fraction;
    this.onMessage(!this.#isRunning || this.#fraction < 1);

    if (message.kind === 'letter' && message.name === Mixed.name) this.#speakers.play(message.payload as Mix);
    else if (message.kind === 'letter') this.#mailbox.deliver(message);
    else if (message.kind === 'progress') this.#options.onProgress?.(message.progress);
    else if (message.kind === 'checkpoint') this.checkpoint = message.save;
    else if (message.kind === 'bound') this.#bound.set(message.control, message.isBound);
    else if (message.kind === 'running') this.#run();
    else if (message.kind === 'failed') this.fail(errorOf(message.failure));
  }
}
