import { vec3d } from 'wgpu-matrix';
import { Eye } from '../../components/camera.ts';
import { Holding, ThirdPerson } from '../../components/character.ts';
import { FirstPerson } from '../../components/first-person.ts';
import { Traveler } from '../../components/portal.ts';
import { GlobalTransform } from '../../components/transform.ts';
import { Time } from '../../engine/app/time.ts';
import type { Entity } from '../../engine/ecs/entity.ts';
import { query } from '../../engine/ecs/query.ts';
import { resource } from '../../engine/ecs/resource.ts';
import type { World } from '../../engine/ecs/world.ts';
import { pitch } from '../../engine/math/rotation.ts';
import { poseAt } from '../physics/box.ts';
import { catchUp } from '../physics/catch-up.ts';
import { globalMatrix, stretchOf } from '../physics/poses.ts';
import { castShape } from '../physics/queries/cast-shape.ts';

/** The share of its lost length that a boom gets back each second. It shortens at once, or the eye would be in the wall. */
const RECOVERY = 4;

const Boomed = query(ThirdPerson);
const Extensions = resource('Extensions', () => new Map<Entity, number>());

/** The boom runs from the traveler's pivot, as the portals' own search for the eye does, so the two agree on its room. */
export function swingBooms(world: World): void {
  const extensions = world.resource(Extensions);
  for (const entity of world.removed(ThirdPerson)) {
    extensions.delete(entity);
    if (world.has(entity, FirstPerson)) placeEye(world, entity, [0, world.get(entity, FirstPerson).eyeHeight, 0]);
  }
  for (const entity of world.query(Boomed)) {
    catchUp(world);
    const { distance, shoulder } = world.get(entity, ThirdPerson);
    const player = world.get(entity, FirstPerson);
    const head = poseAt([0, player.eyeHeight, 0], pitch(player.pitch));
    const root = world.has(entity, Traveler) ? Float64Array.from(world.get(entity, Traveler).pivot) : head.position;
    const tip = head.point([shoulder, 0, distance]);
    const free = freeShare(world, entity, root, tip);
    const former = extensions.get(entity) ?? free;
    const extension = Math.min(free, former + (free - former) * (1 - Math.exp(-RECOVERY * world.resource(Time).delta)));
    extensions.set(entity, extension);
    placeEye(world, entity, vec3d.lerp(root, tip, extension));
  }
}

function placeEye(world: World, entity: Entity, position: ArrayLike<number>): void {
  world.columns(Eye).position.set(position, entity * 3);
  world.markChanged(entity, Eye);
}

function freeShare(world: World, entity: Entity, root: Float64Array, tip: Float64Array): number {
  const matrix = globalMatrix(world, entity);
  const origin = vec3d.transformMat4(root, matrix);
  const direction = vec3d.subtract(vec3d.transformMat4(tip, matrix), origin);
  const maxDistance = vec3d.length(direction);
  if (maxDistance === 0) return 1;
  const { room } = world.get(entity, GlobalTransform);
  const shape = { shape: 'sphere', radius: world.get(entity, ThirdPerson).clearance * stretchOf(world, entity)[1] } as const;
  const ignore = [entity, world.target(entity, Holding) ?? entity];
  return castShape(world, { room, origin, direction, maxDistance, shape, ignore }).distance / maxDistance;
}
