// A player alone can reload after falling off a level. A shared world would put them back in the same fall.
import { vec3d } from 'wgpu-matrix';
import { Character, Holding } from '../../../components/character.ts';
import { RigidBody } from '../../../components/physics.ts';
import { Traveler } from '../../../components/portal.ts';
import type { Entity } from '../../../engine/ecs/entity.ts';
import type { World } from '../../../engine/ecs/world.ts';
import { readPose } from '../../physics/poses.ts';
import { castRay } from '../../physics/queries/cast-ray.ts';
import { gravityOf } from '../../portals/carry-across.ts';
import { roomOf } from '../../transform/hierarchy.ts';

/** Metres a second, at a scale of 1: about six seconds of falling. */
const PLUMMET = 60;
const AS_FAR_AS_A_RAY_GOES = 1e6;

/** Whether it is falling fast, with no scenery or portal below it or ahead of it. */
export function isFallingForEver(world: World, avatar: Entity): boolean {
  if (!world.has(avatar, Character)) return false;
  const room = roomOf(world, avatar);
  const velocity = world.columns(RigidBody).velocity.subarray(avatar * 3, avatar * 3 + 3);
  const down = vec3d.normalize([...gravityOf(world, avatar, room)]);
  if (!(vec3d.dot(velocity, down) > PLUMMET * world.columns(Traveler).scale[avatar])) return false;
  const origin = readPose(world, avatar).point(world.get(avatar, Traveler).pivot);
  const ignore = [avatar, world.target(avatar, Holding) ?? avatar];
  return [down, vec3d.normalize(velocity)].every((direction) => {
    const { hit, hops } = castRay(world, { room, origin, direction, maxDistance: AS_FAR_AS_A_RAY_GOES, ignore });
    return !hit && hops.length === 0;
  });
}
