import { vector3 } from '../../engine/math/vector.ts';
import { GRAVITY, POSITION, VELOCITY } from './pool.ts';

/** Below this much drag over an arc, the closed form loses its digits, and its series is exact to a float. */
const SLIGHT_DRAG = 1e-4;

/**
 * Free flight under even gravity and linear drag, in closed form. So a path is the same however it is cut into frames.
 * Set `seconds`, then `trace`.
 */
export class Arc {
  /** The emitter's `gravity` and `drag`. */
  share = 0;
  drag = 0;
  seconds = 0;
  readonly end = vector3();
  #solvedSeconds = 0;
  #solvedDrag = 0;
  /** What is left of a velocity, how far a unit velocity coasts, and how far a unit pull moves something at rest. */
  #decay = 1;
  #coast = 0;
  #fall = 0;

  trace(data: Float64Array, at: number): void {
    if (this.seconds !== this.#solvedSeconds || this.drag !== this.#solvedDrag) this.#solve();
    const fall = this.#fall * this.share;
    for (let i = 0; i < 3; i++) {
      this.end[i] = data[at + POSITION + i] + data[at + VELOCITY + i] * this.#coast + data[at + GRAVITY + i] * fall;
    }
  }

  /** Moves the particle to the end of the arc last traced. */
  follow(data: Float64Array, at: number): void {
    const gain = this.#coast * this.share;
    for (let i = 0; i < 3; i++) {
      data[at + POSITION + i] = this.end[i];
      data[at + VELOCITY + i] = data[at + VELOCITY + i] * this.#decay + data[at + GRAVITY + i] * gain;
    }
  }

  #solve(): void {
    const { seconds, drag } = this;
    const loss = drag * seconds;
    this.#solvedSeconds = seconds;
    this.#solvedDrag = drag;
    this.#fall =
      seconds * seconds * (loss < SLIGHT_DRAG ? 1 / 2 - loss / 6 + (loss * loss) / 24 : (loss + Math.expm1(-loss)) / (loss * loss));
    this.#coast = loss < SLIGHT_DRAG ? seconds - drag * this.#fall : -Math.expm1(-loss) / drag;
    this.#decay = Math.exp(-loss);
  }
}
