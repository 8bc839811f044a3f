import type { Fault } from '../../engine/error.ts';
import type { Mix } from '../../systems/audio/mix.ts';
import { Mixer } from './audio-mixer.ts';

/** Between them, these are every event that a browser counts as leave to make a sound. */
const GESTURES = ['keydown', 'pointerdown', 'pointerup', 'touchend'];

/** A page's sound output. It opens at the first mix, and runs while the game does, the page is visible and the browser allows it. */
export class Speakers {
  readonly #warn: (fault: Fault) => void;
  readonly #listening = new AbortController();
  #output: { readonly context: AudioContext; readonly mixer: Mixer } | undefined;
  #isPaused = false;

  constructor(warn: (fault: Fault) => void) {
    this.#warn = warn;
  }

  play(mix: Mix): void {
    const mustSwitch = !this.#output || mix.paused !== this.#isPaused;
    this.#isPaused = mix.paused;
    this.#output ??= this.#open();
    this.#output.mixer.apply(mix);
    if (mustSwitch) this.#switch();
  }

  close(): void {
    this.#listening.abort();
    this.#output?.mixer.close();
    this.#output?.context.close();
    this.#output = undefined;
  }

  #open(): { context: AudioContext; mixer: Mixer } {
    const { signal } = this.#listening;
    const context = new AudioContext();
    const mixer = new Mixer(context, this.#warn, () => context.state === 'running');
    context.addEventListener('statechange', () => mixer.startDue(), { signal });
    document.addEventListener('visibilitychange', () => this.#switch(), { signal });
    // They stay, because a phone suspends sound again for a call, and then wants another gesture.
    for (const gesture of GESTURES) addEventListener(gesture, () => this.#switch(), { signal, capture: true });
    return { context, mixer };
  }

  #switch(): void {
    const context = this.#output?.context;
    // One that waits for a gesture is rejected if the context is closed first.
    (this.#isPaused || document.hidden ? context?.suspend() : context?.resume())?.catch(() => {});
  }
}
