// Between entities' transforms, which may be scaled and nested, and the rigid poses in a room that bodies have.
import { mat4d, quatd, vec3d } from 'wgpu-matrix';
import { ChildOf, GlobalTransform, Transform } from '../../components/transform.ts';
import { readVector, writeVector } from '../../engine/ecs/column.ts';
import type { Entity } from '../../engine/ecs/entity.ts';
import type { World } from '../../engine/ecs/world.ts';
import { axisLength, MATRIX_LANES, ORIGIN, X_AXIS, Y_AXIS, Z_AXIS } from '../../engine/math/matrix.ts';
import { Similarity, takeSimilarity } from '../../engine/math/similarity.ts';
import { length3, vector3 } from '../../engine/math/vector.ts';

export function globalMatrix(world: World, entity: Entity): Float64Array {
  return readVector(world.columns(GlobalTransform).matrix, entity, new Float64Array(MATRIX_LANES));
}

/** Where a matrix is and how it is turned, with its X axis kept and its XY plane too. */
export function rigidFrame(matrix: Float64Array): Similarity {
  const unit = (vector: Float64Array): Float64Array => vec3d.divScalar(vector, vec3d.length(vector) || 1);
  const x = unit(matrix.slice(X_AXIS, X_AXIS + 3));
  const z = unit(vec3d.cross(x, matrix.slice(Y_AXIS, Y_AXIS + 3)));
  const square = matrix.slice();
  square.set(x, X_AXIS);
  square.set(vec3d.cross(z, x), Y_AXIS);
  square.set(z, Z_AXIS);
  const frame = takeSimilarity(square, new Similarity());
  frame.scale = 1;
  return frame;
}

/** `GlobalTransform` must be current. */
export function readPose(world: World, entity: Entity, out: Similarity = new Similarity()): Similarity {
  const { matrix } = world.columns(GlobalTransform);
  for (let lane = 0; lane < 3; lane++) out.position[lane] = matrix[entity * MATRIX_LANES + ORIGIN + lane];
  readVector(world.columns(Transform).rotation, entity, out.rotation);
  const parent = parentMatrix(world, entity);
  if (parent) rigidFrame(parent).orientation(out.rotation, out.rotation);
  return out;
}

export function writePose(world: World, entity: Entity, { position, rotation }: Similarity): void {
  const columns = world.columns(Transform);
  const parent = parentMatrix(world, entity);
  writeVector(columns.position, entity, parent ? vec3d.transformMat4(position, mat4d.inverse(parent)) : position);
  writeVector(columns.rotation, entity, parent ? rigidFrame(parent).inverse().orientation(rotation) : rotation);
  world.markChanged(entity, Transform);
}

/** Where a pose is after turning at `spin` about its own origin, and moving at `velocity`. */
export function advancePose(pose: Similarity, velocity: Float64Array, spin: Float64Array, seconds: number): Similarity {
  const rate = vec3d.length(spin);
  const later = pose.copy();
  vec3d.addScaled(later.position, velocity, seconds, later.position);
  if (rate > 0) quatd.multiply(quatd.fromAxisAngle(vec3d.divScalar(spin, rate), rate * seconds), pose.rotation, later.rotation);
  quatd.normalize(later.rotation, later.rotation);
  return later;
}

/** To within the rounding of 64-bit floats. */
export function samePose(a: Similarity, b: Similarity): boolean {
  const isNear = vec3d.distance(a.position, b.position) <= 1e-12 * (1 + vec3d.length(a.position));
  return isNear && Math.abs(quatd.dot(a.rotation, b.rotation)) >= 1 - 1e-15;
}

export function identicalPose(a: Similarity, b: Similarity): boolean {
  return a.scale === b.scale && vec3d.equals(a.position, b.position) && quatd.equals(a.rotation, b.rotation);
}

function parentMatrix(world: World, entity: Entity): Float64Array | undefined {
  const parent = world.target(entity, ChildOf);
  return parent && world.has(parent, Transform) ? globalMatrix(world, parent) : undefined;
}

/** The lengths of the entity's axes in its room. */
export function stretchOf(world: World, entity: Entity): Float64Array {
  const { matrix } = world.columns(GlobalTransform);
  const at = entity * MATRIX_LANES;
  return vector3(axisLength(matrix, at + X_AXIS), axisLength(matrix, at + Y_AXIS), axisLength(matrix, at + Z_AXIS));
}

/** Whether `stretchOf` would still give this. */
export function hasStretch(world: World, entity: Entity, stretch: Float64Array): boolean {
  const { matrix } = world.columns(GlobalTransform);
  const at = entity * MATRIX_LANES;
  const x = axisLength(matrix, at + X_AXIS) - stretch[0];
  const y = axisLength(matrix, at + Y_AXIS) - stretch[1];
  const z = axisLength(matrix, at + Z_AXIS) - stretch[2];
  return length3(x, y, z) <= 1e-9 * vec3d.length(stretch);
}
