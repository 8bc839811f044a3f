import { clamp } from '../../../engine/math/vector.ts';
import { STEPS_PER_UPDATE, type Update } from '../protocol.ts';

/** Steps that are kept in hand even just before an update comes, so that one a little late stops nothing. */
const MARGIN = 3;
/** Steps over which the least in hand is found. */
const WINDOW = 90;
/** The most by which it runs slow or fast to keep that margin, and the steps behind at which it skips ahead instead. */
const MOST_HASTE = 0.1;
const FAR_BEHIND = 60;

/** What a playhead drives. */
export interface Stage {
  aim(update: Update): void;
  /** Goes this share of the rest of the way to the update that was aimed at. */
  move(share: number): void;
  apply(update: Update): void;
}

/** Plays updates back at an even pace, a little behind the server, however unevenly they come. */
export class Playhead {
  readonly #stage: Stage;
  readonly #queue: Update[] = [];
  #tick = 0;
  #aimed: Update | undefined;
  #steps = 0;
  #least = Infinity;
  /** Steps by which it is further behind than it need be. */
  #surplus = 0;

  constructor(stage: Stage) {
    this.#stage = stage;
  }

  /** Steps that have come and are still to be played. */
  get inHand(): number {
    return (this.#queue.at(-1)?.tick ?? this.#tick) - this.#tick;
  }

  /** Plays this baseline at once, and drops whatever was waiting. */
  restart(baseline: Update): void {
    this.#queue.length = 0;
    this.#stage.apply(baseline);
    this.#tick = baseline.tick - STEPS_PER_UPDATE - MARGIN;
    [this.#surplus, this.#least, this.#steps] = [0, Infinity, 0];
  }

  /** It plays some at once if no frames are running, as in a hidden tab, so that they cannot pile up. */
  put(update: Update): void {
    this.#queue.push(update);
    if (this.inHand > 2 * FAR_BEHIND) this.#play(this.inHand - FAR_BEHIND);
  }

  step(): void {
    if (this.inHand > FAR_BEHIND) {
      this.#play(this.inHand - STEPS_PER_UPDATE - MARGIN);
      [this.#surplus, this.#least] = [0, Infinity];
    }
    const haste = clamp(this.#surplus, -MOST_HASTE, MOST_HASTE);
    this.#play(1 + haste);
    this.#surplus -= haste;
    this.#least = Math.min(this.#least - haste, this.inHand);
    if (++this.#steps % WINDOW > 0) return;
    this.#surplus = Math.abs(this.#least - MARGIN) > 1 ? this.#least - MARGIN : 0;
    this.#least = Infinity;
  }

  #play(steps: number): void {
    let left = steps;
    for (let [next] = this.#queue; next && left > 0; [next] = this.#queue) {
      if (this.#aimed !== next) this.#stage.aim(next);
      this.#aimed = next;
      const gap = next.tick - this.#tick;
      this.#stage.move(Math.min(left / gap, 1));
      this.#tick = Math.min(this.#tick + left, next.tick);
      left -= gap;
      if (left >= 0) this.#stage.apply(this.#queue.shift() as Update);
    }
  }
}
