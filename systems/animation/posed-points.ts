import { mat4d, vec3d } from 'wgpu-matrix';
import { Morph, Skin } from '../../components/animation.ts';
import { GlobalTransform } from '../../components/transform.ts';
import type { Geometry } from '../../engine/assets/geometry.ts';
import { readVector } from '../../engine/ecs/column.ts';
import type { Entity } from '../../engine/ecs/entity.ts';
import type { World } from '../../engine/ecs/world.ts';
import { MATRIX_LANES } from '../../engine/math/matrix.ts';
import { put3, vector3 } from '../../engine/math/vector.ts';
import { bonesByName } from './bones.ts';
import { morphOwnerOf } from './deformation.ts';

const INFLUENCES = 4;

/** Where each vertex of a mesh is in its room, morphed and skinned, three numbers each. It is work for loading and not for a frame. */
export function posedPoints(world: World, entity: Entity, geometry: Geometry): Float64Array {
  const points = morphed(world, entity, geometry);
  const { joints, weights } = geometry;
  const own = matrixOf(world, entity);
  const skin = jointMatrices(world, entity);
  const [rest, pulled, posed] = [vector3(), vector3(), vector3()];
  for (let vertex = 0; vertex < points.length / 3; vertex++) {
    put3(points[vertex * 3], points[vertex * 3 + 1], points[vertex * 3 + 2], rest);
    if (skin && joints && weights) {
      posed.fill(0);
      for (let i = vertex * INFLUENCES; i < (vertex + 1) * INFLUENCES; i++) {
        vec3d.addScaled(posed, vec3d.transformMat4(rest, skin[joints[i]] ?? own, pulled), weights[i], posed);
      }
    } else {
      vec3d.transformMat4(rest, own, posed);
    }
    points.set(posed, vertex * 3);
  }
  return points;
}

function morphed(world: World, entity: Entity, { positions, targets }: Geometry): Float64Array {
  const points = new Float64Array(positions);
  const owner = morphOwnerOf(world, entity);
  for (const [target, weight] of owner ? world.get(owner, Morph).weights.entries() : []) {
    const shifts = weight !== 0 && targets[target]?.positions;
    if (shifts) for (let i = 0; i < points.length; i++) points[i] += weight * shifts[i];
  }
  return points;
}

function jointMatrices(world: World, entity: Entity): (Float64Array | undefined)[] | undefined {
  const { rig, skeleton } = world.has(entity, Skin) ? world.get(entity, Skin) : Skin.defaults;
  if (!rig || !skeleton) return undefined;
  const bones = bonesByName(world, rig);
  return skeleton.bones.map((name, joint) => {
    const bone = bones.get(name);
    return bone ? mat4d.multiply(matrixOf(world, bone), skeleton.inverseBinds.subarray(joint * MATRIX_LANES)) : undefined;
  });
}

export function matrixOf(world: World, entity: Entity): Float64Array {
  return readVector(world.columns(GlobalTransform).matrix, entity, new Float64Array(MATRIX_LANES));
}
