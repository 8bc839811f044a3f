import type { Channel } from '../../engine/assets/clip.ts';
import { clamp } from '../../engine/math/vector.ts';

/** One clip as it plays, and how far it has faded in over those that came before. */
export class Layer {
  /** By the number of the mixer's track that each moves. */
  readonly channels: readonly (Channel | undefined)[];
  readonly duration: number;
  time = 0;
  speed = 0;
  loops = true;
  /** From 0 to 1. */
  share: number;
  readonly #fade: number;

  constructor(channels: readonly (Channel | undefined)[], duration: number, fade: number) {
    this.channels = channels;
    this.duration = duration;
    this.#fade = fade;
    this.share = fade > 0 ? 0 : 1;
  }

  /** Whether it has played as far as it can in the direction that it is going. */
  get isAtEnd(): boolean {
    return !this.loops && (this.speed > 0 ? this.time === this.duration : this.speed < 0 && this.time === 0);
  }

  get isMoving(): boolean {
    return this.share < 1 || (this.speed !== 0 && this.duration > 0 && !this.isAtEnd);
  }

  advance(seconds: number): void {
    const { duration } = this;
    const time = this.time + seconds * this.speed;
    const wraps = this.loops && duration > 0 && (time < 0 || time > duration);
    this.time = wraps ? time - Math.floor(time / duration) * duration : clamp(time, 0, duration);
    if (this.share < 1) this.share = Math.min(this.share + seconds / this.#fade, 1);
  }
}
