import { mat4d, quatd, vec3d } from 'wgpu-matrix';
import { Traveler } from '../../../components/portal.ts';
import { InRoom, Room } from '../../../components/room.ts';
import { ChildOf, Transform } from '../../../components/transform.ts';
import type { Values } from '../../../engine/ecs/schema.ts';
import { axisLength, determinant, X_AXIS, Y_AXIS, Z_AXIS } from '../../../engine/math/matrix.ts';
import { type Matrices, worldMatrix } from '../check-placement.ts';
import type { Draft } from '../draft.ts';

/** A room, a traveler and whatever names its room can have no parent. Each is cut loose where it stands, parents first. */
export function standApart(nodes: readonly Draft[]): void {
  const matrices: Matrices = new Map();
  for (const node of nodes) {
    const needsNoParent = node.has(Room) || node.has(Traveler) || node.has(InRoom);
    if (!needsNoParent || node.json[ChildOf.name] !== undefined) continue;
    const matrix = worldMatrix(node, matrices);
    if (matrix && determinant(matrix) !== 0) node.add(Transform, decompose(matrix));
    const room = !node.has(Room) && !node.has(InRoom) && roomAround(node);
    if (room) node.add(InRoom, { target: room });
    node.components.delete(ChildOf);
  }
}

function roomAround(node: Draft): Draft | undefined {
  // A cycle is reported later, and a set ends the climb.
  const line = new Set([node]);
  for (const draft of line) line.add(draft.target(ChildOf) ?? draft);
  const root = [...line].at(-1) as Draft;
  return root.has(Room) ? root : root.target(InRoom);
}

export function decompose(matrix: Float64Array): Values {
  const scale = [Math.sign(determinant(matrix)) * axisLength(matrix, X_AXIS), axisLength(matrix, Y_AXIS), axisLength(matrix, Z_AXIS)];
  const rotation = quatd.normalize(quatd.fromMat(mat4d.scale(matrix, vec3d.inverse(scale))));
  return { position: [...mat4d.getTranslation(matrix)], rotation: [...rotation], scale };
}
