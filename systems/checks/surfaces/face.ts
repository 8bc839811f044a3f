import { vec3d } from 'wgpu-matrix';
import { Polygon } from '../../../engine/math/polygon.ts';
import { type Extent, extentOf, HIGH } from './extent-tree.ts';

/** Plain lists, which cost a tenth as much to make as typed ones. */
export type Point = number[];

/** Metres. Depth tells surfaces apart that are further from each other than this. */
export const SAME_PLANE = 5e-5;
/** Metres. An overlap narrower than this is a seam. */
export const SLIVER = 1e-3;
/** How far from an overlap's middle towards its edge it is sampled. */
const INSET = 0.98;

/** A triangle, or a side of a box, in its room's coordinates. Its corners run counter-clockwise from the front. */
export interface Face {
  readonly corners: readonly Point[];
  readonly normal: Point;
  readonly extent: Extent;
}

/** A list of none if it has no area. */
export function faceOf(corners: readonly Point[]): Face | [] {
  const normal = areaOf(corners);
  const length = vec3d.length(normal);
  return length > 0 ? { corners, normal: vec3d.divScalar(normal, length, normal), extent: extentOf(corners, SAME_PLANE) } : [];
}

export function heightOver({ corners: [first], normal }: Face, point: Point): number {
  return (point[0] - first[0]) * normal[0] + (point[1] - first[1]) * normal[1] + (point[2] - first[2]) * normal[2];
}

/** Whether a point lies over it, or within rounding of doing so. */
export function isOver(face: Face, point: Point): boolean {
  return face.corners.every((corner, i) => vec3d.dot(inwardFrom(face, i), vec3d.subtract(point, corner, point3())) >= -SAME_PLANE);
}

export interface Overlap {
  /** Square metres. */
  readonly area: number;
  /** Points spread over it, from its middle. */
  readonly samples: readonly Point[];
}

/** What two parallel faces share, if it lies in one plane and is no sliver. */
export function overlapOf(a: Face, b: Face): Overlap | undefined {
  const heights = b.corners.map((corner) => heightOver(a, corner));
  if (Math.min(...heights) > SAME_PLANE || Math.max(...heights) < -SAME_PLANE || isBeside(a, b) || isBeside(b, a)) return undefined;
  const polygon = new Polygon();
  for (const [x, y, z] of b.corners) polygon.add(x, y, z);
  for (const [i, corner] of a.corners.entries()) {
    const inward = inwardFrom(a, i);
    polygon.clip(inward[0], inward[1], inward[2], -vec3d.dot(inward, corner));
  }
  const corners = Array.from({ length: polygon.count }, (_, i) => [polygon.x(i), polygon.y(i), polygon.z(i)]);
  const next = (i: number): Point => corners[(i + 1) % corners.length];
  const perimeter = corners.reduce((sum, corner, i) => sum + vec3d.distance(corner, next(i)), 0);
  const isFlush = corners.every((corner) => Math.abs(heightOver(a, corner)) <= SAME_PLANE);
  const area = vec3d.length(areaOf(corners)) / 2;
  if (!isFlush || 2 * area <= SLIVER * perimeter) return undefined;
  const middle = corners.reduce((sum, corner) => vec3d.addScaled(sum, corner, 1 / corners.length, sum), point3());
  const rim = corners.flatMap((corner, i) => [corner, vec3d.midpoint(corner, next(i), point3())]);
  const rings = [INSET / 2, INSET].flatMap((share) => rim.map((point) => vec3d.lerp(middle, point, share, point3())));
  return { area, samples: [middle, ...rings] };
}

/** A quick test for neighbours in a tiling, which are most of the faces that share a plane. */
function isBeside({ extent: a, normal }: Face, { extent: b }: Face): boolean {
  return normal.some((lane, axis) => Math.abs(lane) < 1e-6 && a[HIGH + axis] - b[axis] < SLIVER);
}

/** Along the normal, and twice as long as the area. */
function areaOf(corners: readonly Point[]): Point {
  const [sum, first, second] = [point3(), point3(), point3()];
  for (let i = 2; i < corners.length; i++) {
    vec3d.subtract(corners[i - 1], corners[0], first);
    vec3d.add(sum, vec3d.cross(first, vec3d.subtract(corners[i], corners[0], second), first), sum);
  }
  return sum;
}

function inwardFrom({ corners, normal }: Face, edge: number): Point {
  const inward = vec3d.subtract(corners[(edge + 1) % corners.length], corners[edge], point3());
  const length = vec3d.length(inward);
  return vec3d.divScalar(vec3d.cross(normal, inward, inward), length, inward);
}

export function point3(): Point {
  return [0, 0, 0];
}
