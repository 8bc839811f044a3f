import { vec3d } from 'wgpu-matrix';
import { Footing } from '../../components/character.ts';
import { Puppet } from '../../components/net.ts';
import { Force, RigidBody } from '../../components/physics.ts';
import { Traveler } from '../../components/portal.ts';
import { Room } from '../../components/room.ts';
import { Timing } from '../../engine/app/time.ts';
import { readVector } from '../../engine/ecs/column.ts';
import type { Entity } from '../../engine/ecs/entity.ts';
import { changed, query } from '../../engine/ecs/query.ts';
import { resource } from '../../engine/ecs/resource.ts';
import type { World } from '../../engine/ecs/world.ts';
import { gravityOf } from '../portals/carry-across.ts';
import { type Body, TOP_SPEED } from './body.ts';
import { stillMotion } from './copy.ts';
import { readPose, samePose } from './poses.ts';
import { Simulation } from './simulation.ts';
import { Spaces } from './space.ts';

const Pushed = query(RigidBody, changed(Force, Traveler, Footing));
const EditedRooms = query(changed(Room));
/** Working space, for the motion that a body's components hold. */
const Written = resource('Written', stillMotion);

/** Passes on to the solver whatever a game has written to a body's components. */
export function syncBodies(world: World): void {
  const { bodies, edited } = world.resource(Simulation);
  const read = (entity: Entity, forcesToo: boolean): void => {
    const body = bodies.get(entity);
    if (body) readState(world, body, forcesToo);
  };
  for (const entity of edited) read(entity, false);
  if (edited.size > 0) edited.clear();
  for (const entity of world.query(Pushed)) read(entity, true);
  for (const entity of world.removed(Force)) read(entity, true);
  for (const room of world.query(EditedRooms)) {
    for (const { body } of world.resource(Spaces).byRoom.get(room)?.copies ?? []) readState(world, body, true);
  }
}

/** It wakes the body only if something differs, so a game that writes the same values again lets it sleep. */
export function readState(world: World, body: Body, forcesToo: boolean): void {
  const { entity } = body.build;
  const { damping, angularDamping, gravityScale } = world.columns(RigidBody);
  const isRetuned =
    body.damping !== damping[entity] || body.angularDamping !== angularDamping[entity] || body.gravityScale !== gravityScale[entity];
  body.damping = damping[entity];
  body.angularDamping = angularDamping[entity];
  body.gravityScale = gravityScale[entity];
  const isPushed = isRetuned || (forcesToo && readForces(world, body));
  if (isRetuned) readForces(world, body);
  if (isPushed) for (const copy of body.copies) copy.applyForces();
  const isMoved = readMotion(world, body);
  if (isMoved) for (const copy of body.copies) copy.place('end', world.resource(Timing).step, true);
  if (isPushed || isMoved) world.resource(Simulation).disturb(body);
}

function readMotion(world: World, body: Body): boolean {
  const { entity, scale } = body.build;
  const columns = world.columns(RigidBody);
  const { pose, velocity, spin } = world.resource(Written);
  const isMoved = !samePose(readPose(world, entity, pose), body.pose);
  pose.copy(body.pose);
  // A puppet's velocity says how it is being moved, and does not move it.
  if (world.has(entity, Puppet)) return isMoved;
  readVector(columns.velocity, entity, velocity);
  const isHastened = replace(body.velocity, body.build.isKinematic ? velocity : vec3d.truncate(velocity, TOP_SPEED * scale, velocity));
  const isSpun = replace(body.spin, body.build.locksRotation ? spin.fill(0) : readVector(columns.angularVelocity, entity, spin));
  return isMoved || isHastened || isSpun;
}

function readForces(world: World, body: Body): boolean {
  const { entity, room } = body.build;
  const { force, torque } = world.has(entity, Force) ? world.get(entity, Force) : Force.defaults;
  body.isStanding = world.has(entity, Footing) && world.columns(Footing).isGrounded[entity] === 1;
  const gravity = vec3d.mulScalar([...gravityOf(world, entity, room || null)], body.isStanding ? 0 : body.gravityScale);
  const changes = [
    replace(body.gravity, gravity),
    replace(body.force, Float64Array.from(force)),
    replace(body.torque, Float64Array.from(torque)),
  ];
  return changes.includes(true);
}

/** Returns whether it made a difference. */
function replace(vector: Float64Array, value: Float64Array): boolean {
  if (vec3d.equals(vector, value)) return false;
  vector.set(value);
  return true;
}
