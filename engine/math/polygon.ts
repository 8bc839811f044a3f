import { OFFSET, type Plane } from './plane.ts';
import { put3 } from './vector.ts';

/** A convex polygon that can be cut down again and again without allocating. A flat one leaves z at 0. */
export class Polygon {
  count = 0;
  #points = new Float64Array(24);
  #spare = new Float64Array(24);
  readonly #plane = new Float64Array(4);

  x(corner: number): number {
    return this.#points[corner * 3];
  }

  y(corner: number): number {
    return this.#points[corner * 3 + 1];
  }

  z(corner: number): number {
    return this.#points[corner * 3 + 2];
  }

  clear(): this {
    this.count = 0;
    return this;
  }

  add(x: number, y: number, z = 0): this {
    const at = this.count++ * 3;
    if (at === this.#points.length) {
      const larger = new Float64Array(at * 2);
      larger.set(this.#points);
      this.#points = larger;
    }
    this.#points[at] = x;
    this.#points[at + 1] = y;
    this.#points[at + 2] = z;
    return this;
  }

  copy(out: Polygon): Polygon {
    out.clear();
    for (let i = 0; i < this.count; i++) out.add(this.x(i), this.y(i), this.z(i));
    return out;
  }

  /** Keeps the part where ax + by + cz + d ≥ 0. */
  clip(a: number, b: number, c: number, d: number): this {
    put3(a, b, c, this.#plane)[OFFSET] = d;
    return this.clipTo(this.#plane);
  }

  /** Keeps the part that is on or above the plane, whose normal may have any length. */
  clipTo(plane: Plane): this {
    const a = plane[0];
    const b = plane[1];
    const c = plane[2];
    const d = plane[OFFSET];
    const { count } = this;
    const old = this.#points;
    this.#points = this.#spare;
    this.#spare = old;
    this.count = 0;
    for (let i = 0; i < count; i++) {
      const p = i * 3;
      const q = ((i + 1) % count) * 3;
      const here = a * old[p] + b * old[p + 1] + c * old[p + 2] + d;
      const next = a * old[q] + b * old[q + 1] + c * old[q + 2] + d;
      if (here >= 0) this.add(old[p], old[p + 1], old[p + 2]);
      if ((here > 0 && next < 0) || (here < 0 && next > 0)) {
        const t = here / (here - next);
        this.add(old[p] + t * (old[q] - old[p]), old[p + 1] + t * (old[q + 1] - old[p + 1]), old[p + 2] + t * (old[q + 2] - old[p + 2]));
      }
    }
    return this;
  }

  /** The largest value of ax + by + cz at any corner. */
  reach(a: number, b: number, c = 0): number {
    let most = -Infinity;
    for (let i = 0; i < this.count; i++) most = Math.max(most, a * this.x(i) + b * this.y(i) + c * this.z(i));
    return most;
  }

  /** In the XY plane. Positive when the corners run from +X towards +Y. */
  signedArea(): number {
    let twice = 0;
    for (let i = 2; i < this.count; i++) {
      twice += (this.x(i - 1) - this.x(0)) * (this.y(i) - this.y(0)) - (this.x(i) - this.x(0)) * (this.y(i - 1) - this.y(0));
    }
    return twice / 2;
  }
}
