import { vec3d } from 'wgpu-matrix';
import { openPlane, type Plane, planeOf } from '../../../engine/math/plane.ts';
import type { Similarity } from '../../../engine/math/similarity.ts';
import type { Opening } from '../../portals/opening.ts';
import type { Gate, Sheet } from '../sheets.ts';

// Lengths are shares of half an aperture's longer side, so that a doll's-house door behaves as a full-size one.
/** A surface this close to the plane is in it, and two this close are one. */
export const FLUSH = 1e-3;
/** A wall this far behind the plane still gives the aperture its jambs. */
const STAND_OFF = 0.05;
const ELLIPSE_SIDES = 24;

/** A gate, in the coordinates of the home room. */
export class Seam {
  readonly sheet: Sheet;
  readonly beyond: Sheet;
  readonly pose: Similarity;
  readonly plane: Plane;
  readonly flush: number;
  readonly standOff: number;
  readonly #opening: Opening;

  constructor(sheet: Sheet, { opening, pose, beyond }: Gate) {
    this.sheet = sheet;
    this.beyond = beyond;
    this.pose = sheet.start.inverse().times(pose);
    this.plane = planeOf(this.pose, 1, openPlane());
    this.flush = FLUSH * opening.halfSpan * this.pose.scale;
    this.standOff = STAND_OFF * opening.halfSpan * this.pose.scale;
    this.#opening = opening;
  }

  /** The outline's corners, counter-clockwise from the front. An ellipse is a polygon drawn round it, level at its four tips. */
  get rim(): Float64Array[] {
    const { halfWidth, halfHeight, isEllipse } = this.#opening;
    const sides = isEllipse ? ELLIPSE_SIDES : 4;
    const outward = 1 / Math.cos(Math.PI / sides);
    return Array.from({ length: sides }, (_, i) => {
      const angle = ((2 * i + 1) * Math.PI) / sides;
      return this.pose.point([outward * halfWidth * Math.cos(angle), outward * halfHeight * Math.sin(angle), 0]);
    });
  }

  /** Whether a plane is the seam's own, facing the same way. */
  isCap(plane: Plane): boolean {
    return coincide(plane, this.plane, this);
  }
}

/** Whether two planes are one surface where the seam is. */
export function coincide(a: Plane, b: Plane, { pose, flush }: Seam): boolean {
  const gap = vec3d.dot(a, pose.position) + a[3] - vec3d.dot(b, pose.position) - b[3];
  return vec3d.distance(a, b) <= FLUSH && Math.abs(gap) <= flush;
}
