import { vec3d } from 'wgpu-matrix';
import { Puppet } from '../../components/net.ts';
import { RigidBody } from '../../components/physics.ts';
import { Time } from '../../engine/app/time.ts';
import { readVector } from '../../engine/ecs/column.ts';
import { Dormant } from '../../engine/ecs/dormant.ts';
import type { Entity } from '../../engine/ecs/entity.ts';
import { changed, query, without } from '../../engine/ecs/query.ts';
import { resource } from '../../engine/ecs/resource.ts';
import type { World } from '../../engine/ecs/world.ts';
import { vector3 } from '../../engine/math/vector.ts';
import { advancePose, readPose, writePose } from './poses.ts';
import { Simulation } from './simulation.ts';

const Edited = query(changed(RigidBody), without(Puppet));
const Underway = resource('Underway', () => new Set<Entity>());

/** Moves kinematic scenery by its velocity. It goes first, so that the step knows where the apertures that it carries will be. */
export function moveKinematics(world: World): void {
  const underway = world.resource(Underway);
  const { type, velocity, angularVelocity } = world.columns(RigidBody);
  for (const entity of world.query(Edited)) if (type[entity] === 'kinematic') underway.add(entity);
  for (const entity of underway) {
    const linear = readVector(velocity, entity, vector3());
    const spin = readVector(angularVelocity, entity, vector3());
    const isMoving = world.has(entity, RigidBody) && type[entity] === 'kinematic' && vec3d.length(linear) + vec3d.length(spin) > 0;
    if (!isMoving || world.has(entity, Dormant)) underway.delete(entity);
    else if (!world.resource(Simulation).bodies.has(entity)) {
      writePose(world, entity, advancePose(readPose(world, entity), linear, spin, world.resource(Time).delta));
    }
  }
}
