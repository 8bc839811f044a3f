import { vec3d } from 'wgpu-matrix';
import type { Collider } from '../../components/physics.ts';
import type { Vec3 } from '../../engine/ecs/fields.ts';
import type { Fault } from '../../engine/error.ts';

type FieldFault = Fault & { readonly field: string };
type Point = Vec3 | Float64Array;

/** Of their spread: points that stray less than this from a plane lie in it. */
const FLAT = 1e-6;

/** Whether its shape is to be that of the entity's meshes. */
export function takesMeshShape({ shape, points, triangles }: typeof Collider.defaults): boolean {
  return shape === 'auto' || ((shape === 'hull' || shape === 'mesh') && points.length + triangles.length === 0);
}

/** What keeps a collider's points and triangles from making the shape that it names. */
export function faultOfCollider({ shape, points, triangles }: typeof Collider.defaults): FieldFault | undefined {
  const fault = (field: string, message: string, fix: string): FieldFault => ({
    code: 'bad-collider',
    field: `Collider.${field}`,
    message,
    fix,
  });
  if (shape === 'hull' && !holdsVolume(points)) {
    return fault('points', 'A hull has nothing inside it.', 'Give at least four points that do not lie in one plane.');
  }
  if (shape !== 'mesh') return undefined;
  if (triangles.length === 0 || triangles.length % 3 !== 0) {
    return fault('triangles', `A mesh has ${triangles.length} corners of triangles.`, 'Give three for each triangle, and at least one.');
  }
  const stray = triangles.find((index) => index >= points.length);
  if (stray !== undefined) return fault('triangles', `There is no point ${stray} among ${points.length}.`, 'Count the points from 0.');
  if (hasAnyArea(points, triangles)) return undefined;
  return fault('triangles', 'No triangle of the mesh has any area.', 'Give each three points that do not lie in a line.');
}

export function hasAnyArea(points: readonly Point[], triangles: readonly number[]): boolean {
  return triangles.some((_, i) => i % 3 === 0 && hasArea(points[triangles[i]], points[triangles[i + 1]], points[triangles[i + 2]]));
}

function hasArea(a: Point, b: Point, c: Point): boolean {
  return vec3d.length(vec3d.cross(vec3d.subtract([...b], [...a]), vec3d.subtract([...c], [...a]))) > 0;
}

/** Takes out the direction of the longest offset three times over. There must be something left each time. */
export function holdsVolume(points: readonly Point[]): boolean {
  let offsets = points.map((point) => vec3d.subtract([...point], [...points[0]]));
  let spread: number | undefined;
  for (let dimension = 0; dimension < 3; dimension++) {
    const longest = offsets.reduce((best, offset) => (vec3d.length(offset) > vec3d.length(best) ? offset : best), vec3d.zero());
    spread ??= vec3d.length(longest);
    if (vec3d.length(longest) <= FLAT * spread) return false;
    const axis = vec3d.divScalar(longest, vec3d.length(longest));
    offsets = offsets.map((offset) => vec3d.addScaled(offset, axis, -vec3d.dot(offset, axis)));
  }
  return true;
}
