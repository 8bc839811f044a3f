import { vec3d } from 'wgpu-matrix';
import { heightAbove, type Plane } from '../../engine/math/plane.ts';
import { rotate } from '../../engine/math/rotation.ts';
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
export function extentAlong({ pose, half }: Box, direction: Numbers): number {
  const local = rotate(pose.rotation, -1, direction, vector3());
  return pose.scale * (Math.abs(local[0]) * half[0] + Math.abs(local[1]) * half[1] + Math.abs(local[2]) * half[2]);
}

export function lowestOf(box: Box, plane: Plane): number {
  return heightAbove(plane, box.pose.position) - extentAlong(box, plane);
}

export function highestOf(box: Box, plane: Plane): number {
  return heightAbove(plane, box.pose.position) + extentAlong(box, plane);
}

/** False only if a face of one has the other more than `gap` beyond it. */
export function mayTouch(a: Box, b: Box, gap: number): boolean {
  const between = vec3d.subtract(b.pose.position, a.pose.position);
  const axes = [a, b].flatMap(({ pose }) => UNIT_AXES.map((axis) => pose.direction(axis)));
  return axes.every((axis) => Math.abs(vec3d.dot(between, axis)) <= extentAlong(a, axis) + extentAlong(b, axis) + gap);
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
