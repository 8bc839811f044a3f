import { vec3d } from 'wgpu-matrix';
import type { Geometry } from '../../engine/assets/geometry.ts';
import { MATRIX_LANES, ORIGIN, Y_AXIS } from '../../engine/math/matrix.ts';
import { type Numbers, vector3 } from '../../engine/math/vector.ts';
import { INFLUENCES, influencesOf } from './influences.ts';

/** A box along the axes. It starts empty. */
export class Extent {
  readonly low = vector3(Infinity, Infinity, Infinity);
  readonly high = vector3(-Infinity, -Infinity, -Infinity);

  include(points: Numbers, point: number): void {
    for (let lane = 0; lane < 3; lane++) {
      this.low[lane] = Math.min(this.low[lane], points[point * 3 + lane]);
      this.high[lane] = Math.max(this.high[lane], points[point * 3 + lane]);
    }
  }
}

/** Boxes from which a geometry's bounds in any pose follow, with no visit to its vertices. */
export class Envelope {
  /** The joints that any vertex hangs on. */
  readonly joints: readonly number[];
  /** For each of them, the box round those vertices. */
  readonly #limbs: readonly Extent[];
  readonly #whole: Extent;
  /** For each morph target, the box round what it adds. */
  readonly #targets: readonly Extent[];
  readonly #morphed = new Extent();

  constructor(geometry: Geometry) {
    const limbs = limbsOf(geometry);
    this.joints = [...limbs.keys()];
    this.#limbs = [...limbs.values()];
    this.#whole = extentOf(geometry.positions);
    this.#targets = geometry.targets.map(({ positions = [0, 0, 0] }) => extentOf(positions));
  }

  /** A skinned vertex is an average of places in the boxes of its joints, so the box round all of those holds it. */
  measure(weights: Float32Array, matrices: Float32Array | null, out: Extent): Extent {
    const morphed = this.#morph(weights);
    if (matrices) {
      out.low.fill(Infinity);
      out.high.fill(-Infinity);
      for (let i = 0; i < this.joints.length; i++) this.#includeLimb(this.#limbs[i], matrices, this.joints[i] * MATRIX_LANES, out);
    } else {
      vec3d.add(this.#whole.low, morphed.low, out.low);
      vec3d.add(this.#whole.high, morphed.high, out.high);
    }
    return out;
  }

  /** How far the targets can have moved any vertex. */
  #morph(weights: Float32Array): Extent {
    const low = this.#morphed.low.fill(0);
    const high = this.#morphed.high.fill(0);
    for (let i = 0; i < weights.length; i++) {
      const target = this.#targets[i];
      vec3d.addScaled(low, weights[i] > 0 ? target.low : target.high, weights[i], low);
      vec3d.addScaled(high, weights[i] > 0 ? target.high : target.low, weights[i], high);
    }
    return this.#morphed;
  }

  #includeLimb(limb: Extent, matrices: Float32Array, at: number, out: Extent): void {
    for (let row = 0; row < 3; row++) {
      let low = matrices[at + ORIGIN + row];
      let high = low;
      for (let axis = 0; axis < 3; axis++) {
        const slope = matrices[at + axis * Y_AXIS + row];
        const fromLow = slope * (limb.low[axis] + this.#morphed.low[axis]);
        const fromHigh = slope * (limb.high[axis] + this.#morphed.high[axis]);
        low += Math.min(fromLow, fromHigh);
        high += Math.max(fromLow, fromHigh);
      }
      out.low[row] = Math.min(out.low[row], low);
      out.high[row] = Math.max(out.high[row], high);
    }
  }
}

function extentOf(points: Numbers): Extent {
  const extent = new Extent();
  for (let point = 0; point < points.length / 3; point++) extent.include(points, point);
  return extent;
}

function limbsOf(geometry: Geometry): Map<number, Extent> {
  const limbs = new Map<number, Extent>();
  const influences = influencesOf(geometry);
  influences?.joints.forEach((joint, i) => {
    if (influences.weights[i] === 0) return;
    const limb = limbs.get(joint) ?? new Extent();
    limb.include(geometry.positions, Math.floor(i / INFLUENCES));
    limbs.set(joint, limb);
  });
  return limbs;
}
