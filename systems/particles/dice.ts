/** What each of a particle's random numbers is for. Each has its own, so that editing one field leaves the rest of an effect alone. */
export const ROLL = { lifetime: 0, x: 1, y: 2, z: 3, tilt: 4, bearing: 5, speed: 6, size: 7, angle: 8, spin: 9, frame: 10 } as const;

const ROLLS = 11;
const GOLDEN = 0x9e3779b9 | 0;

/**
 * A particle's random numbers, each from 0 up to 1. They depend only on the seed and on which birth it is, and not on any birth
 * before it, so an emitter can skip those that would be dead by now.
 */
export class Dice {
  readonly rolls = new Float64Array(ROLLS);
  readonly #salt = new Int32Array(1);

  /** A stream is the rate, one burst or the calls from code, in one run of an emitter. */
  choose(seed: number, run: number, stream: number): void {
    this.#salt[0] = scramble(scramble(scramble(seed | 0) + run) + stream);
  }

  roll(serial: number): void {
    const start = scramble(scramble(serial | 0) ^ this.#salt[0]);
    for (let i = 0; i < ROLLS; i++) this.rolls[i] = (scramble((start + Math.imul(i, GOLDEN)) | 0) >>> 0) / 2 ** 32;
  }

  between(range: readonly number[], roll: number): number {
    return range[0] + (range[1] - range[0]) * this.rolls[roll];
  }
}

/** MurmurHash3's finaliser, offset so that 0 does not give 0. */
function scramble(value: number): number {
  let bits = (value + GOLDEN) | 0;
  bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return bits ^ (bits >>> 16);
}
