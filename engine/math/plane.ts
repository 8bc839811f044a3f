import { rotate } from './rotation.ts';
import type { Similarity } from './similarity.ts';
import { type Numbers, put3 } from './vector.ts';

/** A unit normal and an offset, so that `heightAbove` is a signed distance. */
export type Plane = Float64Array;

export const OFFSET = 3;

/** A plane that everything is above, for where there is nothing to clip. */
export function openPlane(out: Plane = new Float64Array(4)): Plane {
  put3(0, 0, 0, out)[OFFSET] = 1;
  return out;
}

export function heightAbove(plane: Plane, point: Numbers): number {
  return plane[0] * point[0] + plane[1] * point[1] + plane[2] * point[2] + plane[OFFSET];
}

/** The XY plane of a frame, with +Z above or, with a `side` of -1, below. */
export function planeOf(frame: Similarity, side: 1 | -1, out: Plane): Plane {
  rotate(frame.rotation, 1, put3(0, 0, side, out), out)[OFFSET] = 0;
  return moveBy(frame.position, out);
}

export function mapPlane(frame: Similarity, plane: Plane, out: Plane): Plane {
  frame.direction(plane, out)[OFFSET] = plane[OFFSET] * frame.scale;
  return moveBy(frame.position, out);
}

function moveBy(shift: Float64Array, plane: Plane): Plane {
  plane[OFFSET] -= plane[0] * shift[0] + plane[1] * shift[1] + plane[2] * shift[2];
  return plane;
}

/** Whether a sphere may reach into what is above all the planes, or the first `count`. */
export function touches(volume: readonly Plane[], x: number, y: number, z: number, radius: number, count = volume.length): boolean {
  for (let i = 0; i < count; i++) {
    const plane = volume[i];
    if (plane[0] * x + plane[1] * y + plane[2] * z + plane[OFFSET] < -radius) return false;
  }
  return true;
}
