// Each is met from the outside only, as it is drawn, and in its own coordinates.
import { vec3d } from 'wgpu-matrix';
import { type Numbers, put3, vector3 } from '../../../../engine/math/vector.ts';
import { pointAt, type Ray } from './ray.ts';

export interface Meeting {
  readonly depth: number;
  /** Of any length. */
  readonly normal: Float64Array;
}

/** Between these depths. */
export interface Span {
  readonly from: number;
  readonly to: number;
}

export interface Triangles {
  readonly positions: Numbers;
  readonly indices: Numbers;
}

/** Where the ray goes into a box about the origin and comes out, or nothing if it misses. Either may be behind it. */
export function crossBox({ origin, direction }: Ray, half: Numbers): (Span & Meeting) | undefined {
  let [from, to, face] = [-Infinity, Infinity, 0];
  for (let axis = 0; axis < 3; axis++) {
    if (direction[axis] === 0) {
      if (Math.abs(origin[axis]) > half[axis]) return undefined;
      continue;
    }
    const [middle, reach] = [-origin[axis] / direction[axis], Math.abs(half[axis] / direction[axis])];
    if (middle - reach > from) [from, face] = [middle - reach, axis];
    to = Math.min(to, middle + reach);
  }
  const normal = vector3().fill(-Math.sign(direction[face]), face, face + 1);
  return from <= to ? { from, to, depth: from, normal } : undefined;
}

export function meetSphere(ray: Ray, radius: number): Meeting | undefined {
  const speed = vec3d.lengthSq(ray.direction);
  const nearest = -vec3d.dot(ray.origin, ray.direction) / speed;
  const depth = nearest - Math.sqrt((radius ** 2 - vec3d.lengthSq(pointAt(ray, nearest))) / speed);
  return Number.isNaN(depth) ? undefined : { depth, normal: pointAt(ray, depth) };
}

/** Möller and Trumbore's test, on each triangle in turn. The normal faces the ray. */
export function meetTriangles({ origin, direction }: Ray, mesh: Triangles, isDoubleSided: boolean, span: Span): Meeting | undefined {
  const [first, along, across, p, q] = Array.from({ length: 5 }, () => vector3());
  let meeting: Meeting | undefined;
  for (let at = 0; at < mesh.indices.length; at += 3) {
    cornerOf(mesh, at, first);
    vec3d.subtract(cornerOf(mesh, at + 1, along), first, along);
    vec3d.subtract(cornerOf(mesh, at + 2, across), first, across);
    const facing = vec3d.dot(along, vec3d.cross(direction, across, p));
    if (facing === 0 || (facing < 0 && !isDoubleSided)) continue;
    const offset = vec3d.subtract(origin, first, first);
    const u = vec3d.dot(offset, p) / facing;
    if (u < 0 || u > 1) continue;
    const v = vec3d.dot(direction, vec3d.cross(offset, along, q)) / facing;
    const depth = vec3d.dot(across, q) / facing;
    if (v < 0 || u + v > 1 || depth <= span.from || depth >= (meeting?.depth ?? span.to)) continue;
    meeting = { depth, normal: vec3d.mulScalar(vec3d.cross(along, across), Math.sign(facing)) };
  }
  return meeting;
}

/** The vertex at a place in the list of indices. */
export function cornerOf({ positions, indices }: Triangles, place: number, out: Float64Array = vector3()): Float64Array {
  const at = indices[place] * 3;
  return put3(positions[at], positions[at + 1], positions[at + 2], out);
}
