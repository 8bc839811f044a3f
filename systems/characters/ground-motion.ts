import { vec3d } from 'wgpu-matrix';
import { Puppet } from '../../components/net.ts';
import { RigidBody } from '../../components/physics.ts';
import { ChildOf } from '../../components/transform.ts';
import type { World } from '../../engine/ecs/world.ts';
import { rotationBetween } from '../../engine/math/rotation.ts';
import { Similarity } from '../../engine/math/similarity.ts';
import { identityRotation } from '../../engine/math/vector.ts';
import { advancePose, readPose } from '../physics/poses.ts';
import { fromXyz, xyz } from '../physics/rapier.ts';
import type { Solid } from '../physics/solid.ts';
import type { Tag } from '../physics/tag.ts';

interface Velocities {
  readonly velocity: Float64Array;
  readonly spin: Float64Array;
}

/**
 * How the coming step moves a point that is fixed to a collider, in the collider's room.
 * On a platform the velocity is the chord of the point's path: along the tangent, a rider would spiral off a turntable.
 */
export function motionOfGround(world: World, { copy, solid }: Tag, point: Float64Array, seconds: number, out: Velocities): void {
  const { velocity, spin } = out;
  if (copy) {
    fromXyz(copy.rigid.velocityAtPoint(xyz(point)), velocity);
    fromXyz(copy.rigid.angvel(), spin);
  } else if (solid?.isKinematic) {
    const motion = comingMotion(world, solid, seconds);
    vec3d.divScalar(vec3d.subtract(motion.point(point, velocity), point, velocity), seconds, velocity);
    vec3d.divScalar(rotationBetween(identityRotation(), motion.rotation, spin), seconds, spin);
  } else {
    vec3d.zero(velocity);
    vec3d.zero(spin);
  }
}

/** A write to a `Transform` has reached the solid already. Velocities, its own and its ancestors', are applied later in the step. */
function comingMotion(world: World, solid: Solid, seconds: number): Similarity {
  let motion = solid.motion ?? new Similarity();
  for (let mover = solid.origin.mover; mover; mover = world.target(mover, ChildOf)) {
    // A puppet's velocity only tells of the write.
    if (!world.has(mover, RigidBody) || world.has(mover, Puppet)) continue;
    const { velocity, angularVelocity } = world.get(mover, RigidBody);
    const pose = readPose(world, mover);
    const later = advancePose(pose, Float64Array.from(velocity), Float64Array.from(angularVelocity), seconds);
    motion = later.times(pose.inverse()).times(motion);
  }
  return motion;
}
