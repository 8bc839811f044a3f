import { quatd, vec3d } from 'wgpu-matrix';
import { RigidBody } from '../../components/physics.ts';
import { Time } from '../../engine/app/time.ts';
import { writeVector } from '../../engine/ecs/column.ts';
import type { World } from '../../engine/ecs/world.ts';
import { type Body, TOP_SPEED } from './body.ts';
import type { Copy } from './copy.ts';
import { writeUnnoted } from './edits.ts';
import { mergeCopies } from './merge-copies.ts';
import { advancePose, writePose } from './poses.ts';
import { Simulation } from './simulation.ts';

/** Metres, at a scale of 1. A body that goes less far than this in the half second for which Rapier watches it is at rest. */
const STIRRING = 1e-3;

/** Takes what the step did to each waking body back to its components, and to the copies that only follow. */
export function writeBodies(world: World): void {
  if (world.resource(Simulation).awake.size > 0) writeUnnoted(world, writeAwake);
}

function writeAwake(world: World): void {
  const { awake } = world.resource(Simulation);
  const seconds = world.resource(Time).delta;
  const { velocity, angularVelocity } = world.columns(RigidBody);
  for (const body of awake) {
    const { entity, isKinematic } = body.build;
    const isAwake = isKinematic ? moveKinematic(body, seconds) : readDynamic(body, seconds);
    body.isAwake = isAwake;
    for (const copy of body.copies) {
      copy.noteMotion();
      if (isAwake) copy.space.stir();
    }
    if (!isAwake) awake.delete(body);
    if (isKinematic && !isAwake) continue;
    writePose(world, entity, body.pose);
    writeVector(velocity, entity, body.velocity);
    writeVector(angularVelocity, entity, body.spin);
    world.markChanged(entity, RigidBody);
  }
}

/** It is worked out here, in 64 bits, and Rapier only told. Returns whether it moved. */
function moveKinematic(body: Body, seconds: number): boolean {
  const isMoving = vec3d.length(body.velocity) + vec3d.length(body.spin) > 0;
  advancePose(body.pose, body.velocity, body.spin, seconds).copy(body.pose);
  for (const copy of body.copies) copy.place('end', seconds, isMoving);
  return isMoving;
}

/** Returns whether the body is still awake. */
function readDynamic(body: Body, seconds: number): boolean {
  const isAwake = body.isEngaged ? readShared(body, seconds) : readAlone(body, body.home, seconds);
  if (isAwake) putOffSleep(body);

  const isTooFast = vec3d.length(body.velocity) > TOP_SPEED * body.build.scale;
  if (isTooFast) vec3d.truncate(body.velocity, TOP_SPEED * body.build.scale, body.velocity);
  if (!isAwake) for (const vector of [body.velocity, body.spin]) vector.fill(0);
  for (const copy of body.copies) {
    if (copy.share === 0 || isTooFast) copy.place('end', seconds, isAwake);
    if (copy.share === 0 && !isAwake) copy.rigid.sleep();
  }
  return isAwake;
}

function readAlone(body: Body, copy: Copy, seconds: number): boolean {
  copy.read(body, seconds);
  return !copy.rigid.isSleeping();
}

function readShared(body: Body, seconds: number): boolean {
  const decider = body.copies.find(({ share }) => share === 1);
  if (decider) return readAlone(body, decider, seconds);
  const sharers = body.copies.filter(({ share }) => share > 0);
  const isAwake = sharers.some(({ rigid }) => !rigid.isSleeping());
  if (isAwake) mergeCopies(body, sharers, seconds);
  return isAwake;
}

/** Left to itself, Rapier stops a body that rolls or drifts at 10 cm/s, and hangs one in the air under a weak gravity. */
function putOffSleep(body: Body): void {
  if (body.distanceFrom(body.lastStirred) <= STIRRING * body.build.scale) return;
  vec3d.copy(body.pose.position, body.lastStirred.position);
  quatd.copy(body.pose.rotation, body.lastStirred.rotation);
  for (const { rigid } of body.copies) rigid.wakeUp();
}
