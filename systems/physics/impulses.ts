import { vec3d } from 'wgpu-matrix';
import { RigidBody } from '../../components/physics.ts';
import { Dormant } from '../../engine/ecs/dormant.ts';
import type { Entity } from '../../engine/ecs/entity.ts';
import type { World } from '../../engine/ecs/world.ts';
import { TransomError } from '../../engine/error.ts';
import type { Body } from './body.ts';
import { catchUp } from './catch-up.ts';
import { bodyEntityOf } from './ownership.ts';
import { readPoint, type Vector } from './queries/query.ts';
import { fromXyz, timesMatrix } from './rapier.ts';
import { Simulation } from './simulation.ts';

/** Of the dynamic body that the entity is, or is part of, in kilograms. */
export function massOf(world: World, entity: Entity): number {
  const { rigid, share } = dynamicBody(world, entity).home;
  return rigid.mass() / (share || 1);
}

/** Whether a body has come to rest, and so costs nothing until something disturbs it. */
export function isAsleep(world: World, entity: Entity): boolean {
  const body = dynamicBody(world, entity);
  return !world.resource(Simulation).awake.has(body);
}

/** Changes a body's velocities at once. The impulse is in newton seconds, and it and the point are in the body's own room. */
export function applyImpulse(world: World, entity: Entity, impulse: Vector, point?: Vector): void {
  const body = dynamicBody(world, entity);
  const push = readPoint('applyImpulse.impulse', impulse);
  const velocity = vec3d.addScaled(body.velocity, push, 1 / massOf(world, entity));
  const arm = point && vec3d.subtract(readPoint('applyImpulse.point', point), fromXyz(body.home.rigid.worldCom()));
  world.set(body.build.entity, RigidBody, { velocity, angularVelocity: arm ? spunBy(body, vec3d.cross(arm, push)) : body.spin });
}

/** In newton metre seconds, about the axes of the body's room. */
export function applyAngularImpulse(world: World, entity: Entity, impulse: Vector): void {
  const body = dynamicBody(world, entity);
  world.set(body.build.entity, RigidBody, { angularVelocity: spunBy(body, readPoint('applyAngularImpulse.impulse', impulse)) });
}

function spunBy({ home: { rigid, share }, spin }: Body, impulse: Float64Array): Float64Array {
  return vec3d.addScaled(spin, timesMatrix(rigid.effectiveWorldInvInertia(), impulse), share || 1);
}

function dynamicBody(world: World, entity: Entity): Body {
  catchUp(world);
  const body = world.resource(Simulation).bodies.get(bodyEntityOf(world, entity) as Entity);
  if (body && !body.build.isKinematic) return body;
  if (world.has(entity, Dormant)) {
    const fix = 'Set the velocity of its RigidBody, or keep its room with KeepResident.';
    throw new TransomError({ code: 'not-a-body', entity, message: 'It is dormant, so no solver has it.', fix });
  }
  throw new TransomError({
    code: 'not-a-body',
    entity,
    message: 'It is not a dynamic body.',
    fix: 'Give it, or an ancestor, a RigidBody.',
  });
}
