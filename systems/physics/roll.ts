import { vec3d } from 'wgpu-matrix';
import { length3 } from '../../engine/math/vector.ts';
import type { Copy } from './copy.ts';

/** A copy's lanes, after the x, y and z of its origin. `RADIUS` is `-Infinity` for one that cannot get into the room. */
const RADIUS = 3;
/** The speed of its fastest point, and the strength of its gravity. */
const SPEED = 4;
const PULL = 5;
/** How far from its origin its box may get with no motion of its own. */
const CLEARANCE = 6;
const LANES = 7;

/**
 * Where each copy in a room is, and how fast it goes. Rapier's step leaves no body in the cache, so one flat list is many times quicker
 * to search than they are. Whatever moves a body must `note` its copies.
 */
export class Roll {
  readonly #copies: Copy[] = [];
  readonly #lanes: number[] = [];

  add(copy: Copy): void {
    copy.slot = this.#copies.push(copy) - 1;
    for (let lane = 0; lane < LANES; lane++) this.#lanes.push(0);
    this.note(copy);
  }

  delete({ slot }: Copy): void {
    const last = this.#copies.length - 1;
    this.#copies[slot] = this.#copies[last];
    this.#copies[slot].slot = slot;
    this.#copies.pop();
    this.#lanes.copyWithin(slot * LANES, last * LANES).length = last * LANES;
  }

  note(copy: Copy): void {
    const lanes = this.#lanes;
    const at = copy.slot * LANES;
    const { body, origin, enlargement } = copy;
    for (let lane = 0; lane < 3; lane++) lanes[at + lane] = origin[lane];
    lanes[at + RADIUS] = copy.mayArrive ? body.radius * enlargement + copy.leeway : -Infinity;
    lanes[at + SPEED] = (vec3d.length(body.velocity) + vec3d.length(body.spin) * body.radius) * enlargement;
    lanes[at + PULL] = vec3d.length(body.gravity) * enlargement;
    lanes[at + CLEARANCE] = body.boxRadius + body.knock;
  }

  /** Writes its origin, and returns how far from there any of its box may get in this time, or be thought able to. */
  sphereOf({ slot }: Copy, seconds: number, centre: Float64Array): number {
    const at = slot * LANES;
    for (let lane = 0; lane < 3; lane++) centre[lane] = this.#lanes[at + lane];
    // A body's margin is at most its stride and a knock.
    return this.#lanes[at + CLEARANCE] + 2 * this.#stride(at, seconds);
  }

  /** The copies that may touch anything within a sphere in this time. */
  meeting(centre: Float64Array, radius: number, seconds: number): Copy[] {
    const lanes = this.#lanes;
    const x = centre[0];
    const found: Copy[] = [];
    for (let at = 0; at < lanes.length; at += LANES) {
      const most = radius + lanes[at + RADIUS] + this.#stride(at, seconds);
      if (Math.abs(lanes[at] - x) > most) continue;
      if (length3(lanes[at] - x, lanes[at + 1] - centre[1], lanes[at + 2] - centre[2]) <= most) found.push(this.#copies[at / LANES]);
    }
    return found;
  }

  #stride(at: number, seconds: number): number {
    return (this.#lanes[at + SPEED] + this.#lanes[at + PULL] * seconds) * seconds;
  }
}
