import { vec3d } from 'wgpu-matrix';
import { clamp } from '../../../../engine/math/vector.ts';

/** Its direction need not have unit length. A `depth` along it is in multiples of that. */
export interface Ray {
  readonly origin: Float64Array;
  readonly direction: Float64Array;
}

export function pointAt({ origin, direction }: Ray, depth: number): Float64Array {
  return vec3d.addScaled(origin, direction, depth);
}

export function mapRay(matrix: Float64Array, { origin, direction }: Ray): Ray {
  return { origin: vec3d.transformMat4(origin, matrix), direction: vec3d.transformMat4Upper3x3(direction, matrix) };
}

/** Negative if the plane is behind, and not finite if the ray runs along it. */
export function depthOfPlane({ origin, direction }: Ray, point: Float64Array, normal: Float64Array): number {
  return vec3d.dot(vec3d.subtract(point, origin), normal) / vec3d.dot(direction, normal);
}

/** The point between two others that comes nearest to the ray's line. */
export function nearestBetween({ origin, direction }: Ray, from: Float64Array, to: Float64Array): Float64Array {
  const start = vec3d.cross(vec3d.subtract(from, origin), direction);
  const span = vec3d.cross(vec3d.subtract(to, from), direction);
  return vec3d.lerp(from, to, clamp(-vec3d.dot(start, span) / vec3d.lengthSq(span) || 0, 0, 1));
}

/** The library's own gives up on short vectors, and a small triangle's normal is one. */
export function unit(vector: Float64Array): Float64Array {
  return vec3d.divScalar(vector, vec3d.length(vector) || 1);
}

/** What is left of a vector when all of it that lies along a unit normal is taken out. */
export function flattened(vector: Float64Array, normal: Float64Array): Float64Array {
  return vec3d.addScaled(vector, normal, -vec3d.dot(vector, normal));
}
