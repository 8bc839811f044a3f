import { vec3d } from 'wgpu-matrix';
import { RigidBody } from '../../components/physics.ts';
import { ChildOf } from '../../components/transform.ts';
import type { World } from '../../engine/ecs/world.ts';
import { rotationBetween } from '../../engine/math/rotation.ts';
import { Similarity } from '../../engine/math/similarity.ts';
import { identityRotation, vector3 } from '../../engine/math/vector.ts';
import { advancePose, readPose } from '../physics/poses.ts';
import { fromXyz, xyz } from '../physics/rapier.ts';
import type { Solid } from '../physics/solid.ts';
import type { Tag } from '../physics/tag.ts';

/**
 * How the coming step moves a point that is fixed to a collider, in the collider's room.
 * On a platform the velocity is the chord of the point's path: along the tangent, a rider would spiral off a turntable.
 */
export function motionOfGround(
  world: World,
  { copy, solid }: Tag,
  point: Float64Array,
  seconds: number,
): { velocity: Float64Array; spin: Float64Array } {
  if (copy) return { velocity: fromXyz(copy.rigid.velocityAtPoint(xyz(point))), spin: fromXyz(copy.rigid.angvel()) };
  if (!solid?.isKinematic) return { velocity: vector3(), spin: vector3() };
  const motion = comingMotion(world, solid, seconds);
  return {
    velocity: vec3d.divScalar(vec3d.subtract(motion.point(point), point), seconds),
    spin: vec3d.divScalar(rotationBetween(identityRotation(), motion.rotation, vector3()), seconds),
  };
}

/** A write to a `Transform` has reached the solid already. Velocities, its own and its ancestors', are applied later in the step. */
function comingMotion(world: World, solid: Solid, seconds: number): Similarity {
  let motion = solid.motion ?? new Similarity();
  for (let mover = solid.origin.mover; mover; mover = world.target(mover, ChildOf)) {
    if (!world.has(mover, RigidBody)) continue;
    const { velocity, angularVelocity } = world.get(mover, RigidBody);
    const pose = readPose(world, mover);
    const later = advancePose(pose, Float64Array.from(velocity), Float64Array.from(angularVelocity), seconds);
    motion = later.times(pose.inverse()).times(motion);
  }
  return motion;
}
