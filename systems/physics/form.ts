import type * as R from '@dimforge/rapier3d-compat';
import { vec3d } from 'wgpu-matrix';
import type { Similarity } from '../../engine/math/similarity.ts';
import { vector3 } from '../../engine/math/vector.ts';
import { type Box, boxRound, poseAt } from './box.ts';
import { hasAnyArea } from './collider-rules.ts';
import type { RapierModule } from './rapier.ts';

/** A collider's shape, filling its box. A capsule lies along Y. Points are in the coordinates of `pose`. */
export interface Form extends Box {
  readonly kind: 'box' | 'sphere' | 'capsule' | 'hull' | 'mesh';
  readonly points: readonly Float64Array[];
  readonly triangles: readonly number[];
}

export function simpleForm(kind: 'box' | 'sphere' | 'capsule', half: Float64Array, pose: Similarity = poseAt([0, 0, 0])): Form {
  return { kind, half, pose, points: [], triangles: [] };
}

export function capsuleForm(radius: number, height: number, pose?: Similarity): Form {
  return simpleForm('capsule', vector3(radius, Math.max(height / 2, radius), radius), pose);
}

/** A hull or, given triangles, a mesh. It is recentred, so that 32-bit floats are spent on its shape and not on where it is. */
export function pointForm(points: readonly Float64Array[], triangles?: readonly number[]): Form {
  const { pose, half } = boxRound(points);
  const centred = points.map((point) => vec3d.subtract(point, pose.position));
  return { kind: triangles ? 'mesh' : 'hull', pose, half, points: centred, triangles: triangles ?? [] };
}

export function mapForm(map: Similarity, form: Form): Form {
  return { ...form, pose: map.times(form.pose) };
}

/** Directions spread over a sphere, the six axes among them. */
export const SPREAD: readonly Float64Array[] = Array.from({ length: 125 }, (_, i) =>
  vector3((i % 5) - 2, (Math.floor(i / 5) % 5) - 2, Math.floor(i / 25) - 2),
)
  .filter((point) => point.some((lane) => Math.abs(lane) === 2))
  .map((point) => vec3d.normalize(point));

/** The point of a sphere or capsule that is farthest along a unit direction. */
export function farthestOfRound({ half }: Form, direction: Float64Array): Float64Array {
  return vec3d.addScaled([0, Math.sign(direction[1]) * (half[1] - half[0]), 0], direction, half[0]);
}

/** A mesh that is ground has its edges smoothed for what slides over it. On a body, that would make the floor push its sides sideways. */
export function rapierShape(rapier: RapierModule, { kind, half, points, triangles, pose: { scale } }: Form, isGround = true): R.Shape {
  if (kind === 'box') return new rapier.Cuboid(half[0] * scale, half[1] * scale, half[2] * scale);
  if (kind === 'sphere') return new rapier.Ball(half[0] * scale);
  if (kind === 'capsule') return new rapier.Capsule((half[1] - half[0]) * scale, half[0] * scale);
  const vertices = new Float32Array(points.length * 3);
  for (let i = 0; i < vertices.length; i++) vertices[i] = points[Math.floor(i / 3)][i % 3] * scale;
  if (kind === 'hull') return new rapier.ConvexPolyhedron(vertices);
  const { FIX_INTERNAL_EDGES_TWO_SIDED, DELETE_DEGENERATE_TRIANGLES } = rapier.TriMeshFlags;
  return new rapier.TriMesh(
    vertices,
    Uint32Array.from(triangles),
    (isGround ? FIX_INTERNAL_EDGES_TWO_SIDED : 0) | DELETE_DEGENERATE_TRIANGLES,
  );
}

/** Rapier finds no hull round points that lie in a line, nor a mesh with no area, and says so only by giving no shape. */
export function canBuild(rapier: RapierModule, form: Form): boolean {
  if (form.kind === 'mesh') return hasAnyArea(form.points, form.triangles);
  if (form.kind !== 'hull') return true;
  const raw = rapierShape(rapier, form).intoRaw();
  raw?.free();
  return raw !== undefined;
}
