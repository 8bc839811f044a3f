import { vec3d } from 'wgpu-matrix';
import { heightAbove, type Plane } from '../../engine/math/plane.ts';
import { Similarity } from '../../engine/math/similarity.ts';
import { type Numbers, vector3 } from '../../engine/math/vector.ts';

/** A turned box: `half` is half its size in the coordinates of `pose`. */
export interface Box {
  readonly pose: Similarity;
  readonly half: Float64Array;
}

export const UNIT_AXES: readonly Numbers[] = [vector3(1, 0, 0), vector3(0, 1, 0), vector3(0, 0, 1)];

export function poseAt(position: Numbers, rotation: Numbers = [0, 0, 0, 1]): Similarity {
  const pose = new Similarity();
  pose.position.set(position);
  pose.rotation.set(rotation);
  return pose;
}

export function mapBox(map: Similarity, { pose, half }: Box): Box {
  return { pose: map.times(pose), half };
}

export function radiusOf({ pose, half }: Box): number {
  return vec3d.length(half) * pose.scale;
}

/** From its centre to the middle of three of its faces. */
export function armsOf({ pose, half }: Box): Float64Array[] {
  return UNIT_AXES.map((axis, i) => pose.vector(vec3d.mulScalar(axis as Float64Array, half[i])));
}

/** How far it reaches from its centre along a unit direction. */
export function extentAlong(box: Box, direction: Numbers): number {
  return extentTowards(box, direction[0], direction[1], direction[2]);
}

/** The direction is turned into the box's coordinates lane by lane, since a vector to hold it would cost more than all the rest. */
function extentTowards({ pose: { rotation: q, scale }, half }: Box, x: number, y: number, z: number): number {
  const tx = 2 * (q[1] * z - q[2] * y);
  const ty = 2 * (q[2] * x - q[0] * z);
  const tz = 2 * (q[0] * y - q[1] * x);
  const across = Math.abs(x - q[3] * tx + q[1] * tz - q[2] * ty) * half[0];
  const up = Math.abs(y - q[3] * ty + q[2] * tx - q[0] * tz) * half[1];
  const along = Math.abs(z - q[3] * tz + q[0] * ty - q[1] * tx) * half[2];
  return scale * (across + up + along);
}

export function lowestOf(box: Box, plane: Plane): number {
  return heightAbove(plane, box.pose.position) - extentAlong(box, plane);
}

export function highestOf(box: Box, plane: Plane): number {
  return heightAbove(plane, box.pose.position) + extentAlong(box, plane);
}

/** False only if a face of one has the other more than `gap` beyond it. `axis` is working space. */
export function mayTouch(a: Box, b: Box, gap: number, axis: Float64Array): boolean {
  return !isBeyondFace(a, b, gap, axis) && !isBeyondFace(b, a, gap, axis);
}

function isBeyondFace({ pose, half }: Box, other: Box, gap: number, axis: Float64Array): boolean {
  for (let i = 0; i < 3; i++) {
    pose.direction(UNIT_AXES[i], axis);
    const apart = Math.abs(vec3d.dot(other.pose.position, axis) - vec3d.dot(pose.position, axis));
    if (apart > half[i] * pose.scale + extentAlong(other, axis) + gap) return true;
  }
  return false;
}

/** The least box that is square to the axes and holds the points. */
export function boxRound(points: readonly Float64Array[]): Box {
  const low = points.reduce((least, point) => vec3d.min(least, point, least), vector3().fill(points.length > 0 ? Infinity : 0));
  const high = points.reduce(
    (most, point) => vec3d.max(most, point, most),
    low.map(() => (points.length > 0 ? -Infinity : 0)),
  );
  return { pose: poseAt(vec3d.midpoint(low, high)), half: vec3d.mulScalar(vec3d.subtract(high, low), 0.5) };
}

export function cornersOfBox({ pose, half }: Box): Float64Array[] {
  return Array.from({ length: 8 }, (_, corner) => pose.point(half.map((lane, i) => ((corner >> i) & 1 ? lane : -lane))));
}
