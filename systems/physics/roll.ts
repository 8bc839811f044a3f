import type { Plane } from '../../engine/math/plane.ts';
import type { Ball } from '../../engine/math/polytope.ts';
import { length3 } from '../../engine/math/vector.ts';
import type { Body } from './body.ts';
import type { Copy } from './copy.ts';

/** Of the waking copies in a room that have a share of their bodies' mass. */
interface Scales {
  readonly smallest: number;
  readonly largest: number;
}

const ASLEEP = -1;
const FOLLOWING = 0;

/**
 * Where each copy in a room is, and how far it may get in a step. Rapier's step leaves no body in the cache, so flat lists are
 * many times quicker to search than the bodies are. Whatever moves or wakes a body must `note` its copies.
 */
export class Roll {
  readonly #copies: Copy[] = [];
  readonly #x: number[] = [];
  readonly #y: number[] = [];
  readonly #z: number[] = [];
  /** How far from its origin it may touch anything: `-Infinity` if it cannot get into the room. */
  readonly #reach: number[] = [];
  /** How far from its origin an aperture may concern it. Either infinity stands for always, or never. */
  readonly #clearance: number[] = [];
  /** Its scale, or else `ASLEEP` or `FOLLOWING`. */
  readonly #scale: number[] = [];
  #seconds = 0;

  get isAllAwake(): boolean {
    return !this.#scale.includes(ASLEEP);
  }

  get scales(): Scales | undefined {
    let smallest = Infinity;
    let largest = 0;
    for (let slot = 0; slot < this.#scale.length; slot++) {
      if (this.#scale[slot] > FOLLOWING) smallest = Math.min(smallest, this.#scale[slot]);
      largest = Math.max(largest, this.#scale[slot]);
    }
    return largest > 0 ? { smallest, largest } : undefined;
  }

  add(copy: Copy): void {
    copy.slot = this.#copies.push(copy) - 1;
    this.note(copy);
  }

  delete({ slot }: Copy): void {
    this.#copies[this.#copies.length - 1].slot = slot;
    for (const list of [this.#copies, this.#x, this.#y, this.#z, this.#reach, this.#clearance, this.#scale]) {
      list[slot] = list[list.length - 1];
      list.pop();
    }
  }

  note(copy: Copy): void {
    const { body, slot, origin } = copy;
    const stride = body.stride(this.#seconds);
    this.#x[slot] = origin[0];
    this.#y[slot] = origin[1];
    this.#z[slot] = origin[2];
    this.#reach[slot] = copy.mayArrive ? (body.radius + stride) * copy.enlargement + copy.leeway : -Infinity;
    this.#clearance[slot] = copy.isHome && body.isAwake ? clearanceOf(body, stride) : -Infinity;
    this.#scale[slot] = body.isAwake ? (copy.share > 0 ? copy.scale : FOLLOWING) : ASLEEP;
  }

  /** Sets the length of the step. */
  fit(seconds: number): void {
    if (seconds === this.#seconds) return;
    this.#seconds = seconds;
    for (const copy of this.#copies) this.note(copy);
  }

  /** The waking bodies that are entangled with an aperture already. */
  findEntangled(found: Set<Body>): void {
    for (let slot = 0; slot < this.#clearance.length; slot++) if (this.#clearance[slot] === Infinity) found.add(this.#copies[slot].body);
  }

  /** The other waking travelers that may get both below a plane and into a ball. */
  findApproaching(plane: Plane, { centre, radius }: Ball, found: Set<Body>): void {
    const [x, y, z, offset] = plane;
    for (let slot = 0; slot < this.#x.length; slot++) {
      const clearance = this.#clearance[slot];
      if (x * this.#x[slot] + y * this.#y[slot] + z * this.#z[slot] + offset > clearance || clearance === Infinity) continue;
      if (this.#distance(slot, centre) <= radius + clearance) found.add(this.#copies[slot].body);
    }
  }

  /** The copies that may touch anything within a ball. */
  meeting(centre: Float64Array, radius: number): Copy[] {
    const x = centre[0];
    const xs = this.#x;
    const reaches = this.#reach;
    const found: Copy[] = [];
    for (let slot = 0; slot < xs.length; slot++) {
      const most = radius + reaches[slot];
      if (Math.abs(xs[slot] - x) <= most && this.#distance(slot, centre) <= most) found.push(this.#copies[slot]);
    }
    return found;
  }

  #distance(slot: number, point: Float64Array): number {
    return length3(this.#x[slot] - point[0], this.#y[slot] - point[1], this.#z[slot] - point[2]);
  }
}

function clearanceOf(body: Body, stride: number): number {
  if (body.isEntangled) return Infinity;
  // A body's margin is at most its stride and a knock.
  return body.build.isTraveler ? body.boxRadius + 2 * stride + body.knock : -Infinity;
}
