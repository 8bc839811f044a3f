import { quatd } from 'wgpu-matrix';
import { Unsaved } from '../../../../components/level.ts';
import { Text } from '../../../../components/text.ts';
import { ChildOf, DrawnTransform, Transform } from '../../../../components/transform.ts';
import { type View, ViewTree } from '../../../../components/view.ts';
import { writeVector } from '../../../../engine/ecs/column.ts';
import { type Entity, NO_ENTITY } from '../../../../engine/ecs/entity.ts';
import { resource } from '../../../../engine/ecs/resource.ts';
import type { World } from '../../../../engine/ecs/world.ts';
import { MATRIX_LANES } from '../../../../engine/math/matrix.ts';
import { clamp, identityRotation } from '../../../../engine/math/vector.ts';

/** As shares of the height of the eye. */
const HEIGHT = 1.24;
const LETTERS = 0.1;
/** Metres from the eye, at the avatar's scale. Any nearer, it shrinks to keep its size on the screen, down to this share. */
const NEAR = 4;
const SMALLEST = 0.25;
/** Radians, and a share of its size. */
const LEAST_CHANGE = 0.01;

const Rotation = resource('TagRotation', identityRotation);

export function spawnNameTag(world: World, avatar: Entity, name: string, eyeHeight: number): Entity {
  const text = Text({ text: name, size: LETTERS * eyeHeight, weight: 600, outlineWidth: 0.1, outlineColor: '#141a26' });
  return world.spawn(ChildOf(avatar), Unsaved, Transform({ position: [0, HEIGHT * eyeHeight, 0] }), text);
}

/** Turns the tag to the eye that saw its room most directly in the last frame, which may be portals away. */
export function turnNameTag(world: World, avatar: Entity, tag: Entity): void {
  const { room, matrix } = world.columns(DrawnTransform);
  let nearest: View | undefined;
  for (const view of world.resource(ViewTree).views) {
    if ((view.room ?? NO_ENTITY) === room[avatar] && !(nearest && nearest.distance <= view.distance)) nearest = view;
  }
  if (!nearest) return;
  const at = avatar * MATRIX_LANES;
  let [right, back] = [0, 0];
  for (let lane = 0; lane < 3; lane++) {
    const towards = nearest.eye.position[lane] - matrix[at + 12 + lane];
    right += towards * matrix[at + lane];
    back += towards * matrix[at + 8 + lane];
  }
  const { rotation, scale } = world.columns(Transform);
  const distance = Math.hypot(right, back) / (matrix[at] ** 2 + matrix[at + 1] ** 2 + matrix[at + 2] ** 2);
  const size = clamp(distance / NEAR, SMALLEST, 1);
  const wanted = quatd.fromEuler(0, Math.atan2(right, back), 0, 'yxz', world.resource(Rotation));
  const turn = 2 * Math.hypot(wanted[1] - rotation[tag * 4 + 1], wanted[3] - rotation[tag * 4 + 3]);
  if (Math.max(turn, Math.abs(size / scale[tag * 3] - 1)) < LEAST_CHANGE) return;
  scale.fill(size, tag * 3, tag * 3 + 3);
  writeVector(rotation, tag, wanted);
  world.markChanged(tag, Transform);
}
