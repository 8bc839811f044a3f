import { vec3d } from 'wgpu-matrix';
import { Material } from '../../components/material.ts';
import { Mesh } from '../../components/mesh.ts';
import type { Entity } from '../../engine/ecs/entity.ts';
import type { Quat } from '../../engine/ecs/fields.ts';
import type { World } from '../../engine/ecs/world.ts';
import { determinant } from '../../engine/math/matrix.ts';
import { combine, pitch, rotate, yaw } from '../../engine/math/rotation.ts';
import { vector3 } from '../../engine/math/vector.ts';
import { matrixOf, posedPoints } from '../animation/posed-points.ts';

/** Yaw and pitch, best first. The front of a glTF model is +Z. */
const ANGLES = {
  frontRight: [0.6, -0.4],
  above: [0.3, -1],
  frontLeft: [-0.9, -0.4],
  behind: [Math.PI + 0.6, -0.4],
  below: [0.3, 1],
} as const;

/** A view will do if it shows this share of what the best one does. */
const ENOUGH = 0.5;

/** The rotation of a camera that has a good view of the meshes. A sheet is hard to see edge on, and cannot be seen from behind. */
export function chooseView(world: World, meshes: readonly Entity[]): Quat {
  const views = Object.values(ANGLES).map(([round, up]) => {
    const rotation = combine(yaw(round), pitch(up));
    return { rotation, toEye: rotate(rotation, 1, [0, 0, 1], vector3()), area: 0 };
  });
  for (const mesh of meshes) {
    const isDoubleSided = world.columns(Material).doubleSided[mesh];
    visitFaces(world, mesh, (face) => {
      for (const view of views) {
        const area = vec3d.dot(face, view.toEye);
        view.area += isDoubleSided ? Math.abs(area) : Math.max(area, 0);
      }
    });
  }
  const most = Math.max(...views.map(({ area }) => area));
  return (views.find(({ area }) => area >= ENOUGH * most) ?? views[0]).rotation;
}

/** Gives each triangle as a vector out of its front, of twice its area. */
function visitFaces(world: World, mesh: Entity, visit: (face: Float64Array) => void): void {
  const geometry = world.columns(Mesh).geometry[mesh];
  if (!geometry) return;
  const { indices } = geometry;
  const points = posedPoints(world, mesh, geometry);
  const [second, third] = determinant(matrixOf(world, mesh)) < 0 ? [2, 1] : [1, 2];
  const [along, across, face] = [vector3(), vector3(), vector3()];
  for (let at = 0; at < indices.length; at += 3) {
    for (let lane = 0; lane < 3; lane++) {
      const first = points[indices[at] * 3 + lane];
      along[lane] = points[indices[at + second] * 3 + lane] - first;
      across[lane] = points[indices[at + third] * 3 + lane] - first;
    }
    visit(vec3d.cross(along, across, face));
  }
}
