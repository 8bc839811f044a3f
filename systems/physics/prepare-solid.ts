// A level's triangles are slow to make into a collider, so that is done while its room is still dormant.
import type * as R from '@dimforge/rapier3d-compat';
import { mat4d } from 'wgpu-matrix';
import { Mesh } from '../../components/mesh.ts';
import { Collider } from '../../components/physics.ts';
import type { Entity } from '../../engine/ecs/entity.ts';
import { resource } from '../../engine/ecs/resource.ts';
import type { World } from '../../engine/ecs/world.ts';
import { takesMeshShape } from './collider-rules.ts';
import { rapierShape } from './form.ts';
import { coveredMeshes } from './mesh-form.ts';
import { moverOf } from './ownership.ts';
import { type Part, readPart } from './part.ts';
import { globalMatrix, rigidFrame } from './poses.ts';
import { Rapier } from './rapier.ts';

/** By all that a part is made from, as the entity that it was prepared for may be an understudy of the one that gets it. */
const Prepared = resource('PreparedParts', () => new Map<string, Part>());

export function prepareSolid(world: World, entity: Entity): (() => void) | undefined {
  const prepared = world.resource(Prepared);
  const key = world.has(entity, Collider) && keyOf(world, entity);
  const part = key && !prepared.has(key) && solidPart(world, entity);
  if (!part) return undefined;
  const shape = rapierShape(world.resource(Rapier), part.form);
  const built = { shape: withRaw(shape) as R.Shape | undefined };
  prepared.set(key, { ...part, built });
  return () => {
    built.shape?.intoRaw().free();
    built.shape = undefined;
    prepared.delete(key);
  };
}

/** In the coordinates of the entity's rigid pose. */
export function solidPart(world: World, entity: Entity): Part | undefined {
  const prepared = world.resource(Prepared);
  const ready = prepared.size > 0 && prepared.get(keyOf(world, entity));
  if (ready) return { ...ready, entity };
  const matrix = globalMatrix(world, entity);
  return readPart(world, entity, mat4d.multiply(rigidFrame(matrix).inverse().matrix(), matrix));
}

/** Empty for all but fixed colliders that are made of meshes which nothing deforms. */
function keyOf(world: World, entity: Entity): string {
  const collider = world.get(entity, Collider);
  const meshes = takesMeshShape(collider) && !moverOf(world, entity) ? coveredMeshes(world, entity) : [];
  const shapes = meshes.map((mesh) => world.columns(Mesh).geometry[mesh]);
  if (shapes.length === 0 || shapes.some((shape) => shape?.joints || shape?.targets.length)) return '';
  return JSON.stringify([
    collider,
    shapes.map((shape) => shape?.key),
    [entity, ...meshes].map((member) => [...globalMatrix(world, member)]),
  ]);
}

/** Rapier builds a shape when it makes a collider, and then frees it. This one is built now, and handed over that once. */
function withRaw(shape: R.Shape): R.Shape {
  const raw = shape.intoRaw();
  shape.intoRaw = (): typeof raw => {
    Reflect.deleteProperty(shape, 'intoRaw');
    return raw;
  };
  return shape;
}
