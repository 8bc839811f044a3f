import { vec3d } from 'wgpu-matrix';
import { vector3 } from '../../../../engine/math/vector.ts';
import type { FreeCamera } from './free-camera.ts';

/** By `KeyboardEvent.code`: right, up the room, and back. */
const THRUSTS: Readonly<Record<string, readonly number[]>> = {
  KeyW: [0, 0, -1],
  KeyS: [0, 0, 1],
  KeyA: [-1, 0, 0],
  KeyD: [1, 0, 0],
  KeyE: [0, 1, 0],
  KeyQ: [0, -1, 0],
  ArrowUp: [0, 0, -1],
  ArrowDown: [0, 0, 1],
};
const TURNS: Readonly<Record<string, number>> = { ArrowLeft: -1, ArrowRight: 1 };

/** Metres a second. It gathers speed while a key is held, so a tap is fine enough for a closet and a long press crosses a hall. */
const SPEED = { first: 3, gain: 3, most: 10, hurry: 4 };
const TURN_SPEED = 1.8;
/** Seconds. A stall must not fling it out of the room. */
const LONGEST_FRAME = 0.25;

/** Flies the free camera by the keys that are held, in real time. */
export class Flight {
  isHurrying = false;
  readonly #camera: FreeCamera;
  readonly #held = new Set<string>();
  #speed = SPEED.first;

  constructor(camera: FreeCamera) {
    this.#camera = camera;
  }

  /** Says whether it is a key that flies. */
  press(code: string): boolean {
    const flies = Object.hasOwn(THRUSTS, code) || Object.hasOwn(TURNS, code);
    if (flies) this.#held.add(code);
    return flies;
  }

  release(code: string): void {
    this.#held.delete(code);
  }

  releaseAll(): void {
    this.#held.clear();
  }

  advance(realSeconds: number): void {
    const seconds = Math.min(realSeconds, LONGEST_FRAME);
    const held = [...this.#held];
    const thrust = held.reduce((sum, code) => vec3d.add(sum, [...(THRUSTS[code] ?? [0, 0, 0])]), vector3());
    const turn = held.reduce((sum, code) => sum + (TURNS[code] ?? 0), 0);
    this.#camera.rightItself(seconds);
    if (turn !== 0) this.#camera.look(turn * TURN_SPEED * seconds, 0);
    if (vec3d.length(thrust) === 0) {
      this.#speed = SPEED.first;
      return;
    }
    const [right, up, back] = vec3d.setLength(thrust, this.#speed * (this.isHurrying ? SPEED.hurry : 1) * seconds);
    this.#camera.move([right, 0, back], up);
    this.#speed = Math.min(this.#speed + SPEED.gain * seconds, SPEED.most);
  }
}
