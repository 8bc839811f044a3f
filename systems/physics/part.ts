import type * as R from '@dimforge/rapier3d-compat';
import { mat4d, vec3d } from 'wgpu-matrix';
import { Mesh } from '../../components/mesh.ts';
import { Model, ModelNode } from '../../components/model.ts';
import { Collider } from '../../components/physics.ts';

import type { Entity } from '../../engine/ecs/entity.ts';
import type { World } from '../../engine/ecs/world.ts';
import { axisLength, isSimilarity, X_AXIS, Y_AXIS, Z_AXIS } from '../../engine/math/matrix.ts';
import { vector3 } from '../../engine/math/vector.ts';
import { warnAbout } from '../warn-about.ts';
import { cornersOfBox } from './box.ts';
import { faultOfCollider, takesMeshShape } from './collider-rules.ts';
import { canBuild, capsuleForm, type Form, farthestOfRound, mapForm, pointForm, SPREAD, simpleForm } from './form.ts';
import { coveredMeshes, faultOfMeshes, meshForm } from './mesh-form.ts';
import { rigidFrame } from './poses.ts';
import { Rapier } from './rapier.ts';

/** One `Collider`, with its entity's scale worked into its form. */
export interface Part {
  readonly entity: Entity;
  readonly form: Form;
  readonly sensor: boolean;
  readonly friction: number;
  readonly restitution: number;
  readonly density: number;
  /** It has no friction, whatever it touches. */
  readonly isSlippery?: boolean;
  /** A sensor that reports nothing, and is there for other sensors to find. */
  readonly isLegs?: boolean;
  /** Its shape, made ahead of time, until the first collider takes it. */
  readonly built?: { shape: R.Shape | undefined };
}

/** A mesh may have no thickness, but its collider must. */
const THINNEST = 1e-4;
const SQUARE = 1e-6;

/** `matrix` takes the entity's coordinates to those that the part is wanted in. A collider that makes no shape gives a warning. */
export function readPart(world: World, entity: Entity, matrix: Float64Array): Part | undefined {
  const collider = world.get(entity, Collider);
  const isBorrowed = takesMeshShape(collider);
  const meshes = isBorrowed ? coveredMeshes(world, entity) : [];
  const hasMeshes = meshes.length > 0 || world.has(entity, Mesh);
  // Its model has yet to arrive, or every node has a collider of its own.
  if (isBorrowed && !hasMeshes && (world.has(entity, Model) || world.has(entity, ModelNode))) return undefined;
  const fault = isBorrowed && hasMeshes ? faultOfMeshes(world, meshes) : faultOfCollider(collider);
  const form = fault ? undefined : stretch(meshes.length > 0 ? meshForm(world, entity, meshes) : ownForm(world, entity, collider), matrix);
  if (form && canBuild(world.resource(Rapier), form)) {
    const { sensor, friction, restitution, density } = collider;
    return { entity, form, sensor, friction, restitution, density };
  }
  const flattened = { code: 'bad-collider', field: 'Transform.scale', message: 'Its collider is scaled flat.', fix: 'Use no scale of 0.' };
  warnAbout(world, entity, fault ?? flattened);
  return undefined;
}

function ownForm(world: World, entity: Entity, collider: typeof Collider.defaults): Form {
  const { shape, size, radius } = takesMeshShape(collider) && world.has(entity, Mesh) ? world.get(entity, Mesh) : collider;
  if (shape === 'sphere') return simpleForm('sphere', vector3(radius, radius, radius));
  if (shape === 'capsule') return capsuleForm(radius, collider.height);
  if (shape === 'hull' || shape === 'mesh') {
    const points = collider.points.map((point) => Float64Array.from(point));
    return pointForm(points, shape === 'mesh' ? collider.triangles : undefined);
  }
  return simpleForm(
    'box',
    Float64Array.from(size, (side) => Math.max(side, THINNEST * Math.max(...size)) / 2),
  );
}

/** A form keeps its kind where that is exact. A sheared box, or a sphere that is scaled unevenly, becomes a hull. */
function stretch(form: Form, matrix: Float64Array): Form | undefined {
  const scales = vector3(axisLength(matrix, X_AXIS), axisLength(matrix, Y_AXIS), axisLength(matrix, Z_AXIS));
  if (scales.some((scale, i) => !(scale * (form.kind === 'mesh' ? 1 : form.half[i]) > 0))) return undefined;
  const frame = rigidFrame(matrix);
  const rest = mat4d.multiply(frame.inverse().matrix(), matrix);
  const isSquare = [rest[Y_AXIS] / scales[1], rest[Z_AXIS] / scales[2], rest[Z_AXIS + 1] / scales[2]].every(
    (lean) => Math.abs(lean) < SQUARE,
  );
  const isEven = isSquare && isSimilarity(mat4d.scaling(scales));
  if (form.kind === 'box' ? isSquare : isEven && form.points.length === 0)
    return { ...form, pose: frame, half: vec3d.multiply(form.half, scales) };
  const points = outlineOf(form).map((point) => vec3d.transformMat4(point, rest));
  return mapForm(frame, pointForm(points, form.kind === 'mesh' ? form.triangles : undefined));
}

function outlineOf(form: Form): Float64Array[] {
  if (form.kind === 'box') return cornersOfBox(form);
  if (form.points.length > 0) return form.points.map((point) => form.pose.point(point));
  return SPREAD.map((direction) => farthestOfRound(form, direction));
}
