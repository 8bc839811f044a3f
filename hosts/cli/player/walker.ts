import { quatd, vec3d } from 'wgpu-matrix';
import { Camera } from '../../../components/camera.ts';
import { FirstPerson } from '../../../components/first-person.ts';
import { Traveler } from '../../../components/portal.ts';
import { Room } from '../../../components/room.ts';
import { GlobalTransform, Transform } from '../../../components/transform.ts';
import type { Entity } from '../../../engine/ecs/entity.ts';
import { query } from '../../../engine/ecs/query.ts';
import type { World } from '../../../engine/ecs/world.ts';
import { Similarity, takeSimilarity } from '../../../engine/math/similarity.ts';
import { clamp } from '../../../engine/math/vector.ts';
import { enterRoom, roomOf } from '../../../systems/transform/hierarchy.ts';
import { listCameras, showOnly } from '../cameras.ts';

const Players = query(FirstPerson);
const UP = [0, 1, 0];

/** Gives a world that has no player one, in place of its first camera. `GlobalTransform` must be current. */
export function ensureWalker(world: World, levelEntities: readonly Entity[]): void {
  if (world.query(Players).length > 0) return;
  const [camera] = listCameras(world, levelEntities);
  const firstRoom = levelEntities.find((entity) => world.has(entity, Room)) ?? null;
  const walker = world.spawn(FirstPerson, Traveler);
  enterRoom(world, walker, camera ? roomOf(world, camera) : firstRoom);
  if (camera) takeOver(world, walker, camera);
  showOnly(world, walker);
}

/** Stands the walker upright, with its eye where the camera is and looking the same way. */
function takeOver(world: World, walker: Entity, camera: Entity): void {
  const eye = takeSimilarity(Float64Array.from(world.get(camera, GlobalTransform).matrix), new Similarity());
  const gaze = eye.direction([0, 0, -1]);
  const pitch = Math.asin(clamp(gaze[1], -1, 1));
  // Looking straight down, the way ahead is the top of the picture; straight up, the bottom.
  const ahead = Math.hypot(gaze[0], gaze[2]) > 1e-6 ? gaze : eye.direction([0, -gaze[1], 0]);
  const { eyeHeight } = world.get(walker, FirstPerson);
  world.set(walker, Camera, world.get(camera, Camera));
  world.set(walker, FirstPerson, { pitch });
  world.set(walker, Transform, {
    position: vec3d.addScaled(eye.position, UP, -eyeHeight),
    rotation: quatd.fromAxisAngle(UP, Math.atan2(-ahead[0], -ahead[2])),
  });
  // A low camera puts the feet under the floor, so the eye decides which doors are passed.
  world.set(walker, Traveler, { pivot: [0, eyeHeight, 0] });
}
