import { OFFSET, type Plane } from '../../../engine/math/plane.ts';
import { vector3 } from '../../../engine/math/vector.ts';
import type { PlannedView } from '../../portals/planned-view.ts';
import { OVERLAP } from '../view-depth.ts';

/** A bounding sphere is its centre and then its radius. */
export const SPHERE_LANES = 4;
export const RADIUS = 3;

/** Stands for many spheres, so that one test can settle them all, and just as testing each would. */
export class Bunch {
  isStale = true;
  /** Of the box round their centres. */
  readonly low = vector3();
  readonly high = vector3();
  leastRadius = 0;
  mostRadius = 0;

  empty(): void {
    this.low.fill(Infinity);
    this.high.fill(-Infinity);
    this.leastRadius = Infinity;
    this.mostRadius = 0;
    this.isStale = false;
  }

  addSphere(spheres: readonly number[], at: number): void {
    for (let lane = 0; lane < 3; lane++) {
      this.low[lane] = Math.min(this.low[lane], spheres[at + lane]);
      this.high[lane] = Math.max(this.high[lane], spheres[at + lane]);
    }
    this.leastRadius = Math.min(this.leastRadius, spheres[at + RADIUS]);
    this.mostRadius = Math.max(this.mostRadius, spheres[at + RADIUS]);
  }

  addBunch({ low, high, leastRadius, mostRadius }: Bunch): void {
    for (let lane = 0; lane < 3; lane++) {
      this.low[lane] = Math.min(this.low[lane], low[lane]);
      this.high[lane] = Math.max(this.high[lane], high[lane]);
    }
    this.leastRadius = Math.min(this.leastRadius, leastRadius);
    this.mostRadius = Math.max(this.mostRadius, mostRadius);
  }

  /** The least height that a centre can have above a plane, or with a `side` of 1 the greatest. */
  heightAbove(plane: Plane, side: 1 | -1): number {
    let height = plane[OFFSET];
    for (let lane = 0; lane < 3; lane++) height += plane[lane] * (plane[lane] * side > 0 ? this.high[lane] : this.low[lane]);
    return height;
  }

  /** How many of them touch the view's clip volume, or the overlap round it. */
  touching({ volume, eye }: PlannedView): 'all' | 'some' | 'none' {
    const margin = OVERLAP * eye.scale;
    let areAll = true;
    for (let i = 0; i < volume.length; i++) {
      if (this.heightAbove(volume[i], 1) < -this.mostRadius - margin) return 'none';
      areAll &&= this.heightAbove(volume[i], -1) >= -this.leastRadius - margin;
    }
    return areAll ? 'all' : 'some';
  }
}
