import { vec3d } from 'wgpu-matrix';
import { PointLight, SpotLight } from '../../components/light.ts';
import { Force, RigidBody } from '../../components/physics.ts';
import { Crossed, Traveler } from '../../components/portal.ts';
import { Room } from '../../components/room.ts';
import { Time } from '../../engine/app/time.ts';
import type { Entity } from '../../engine/ecs/entity.ts';
import type { Vec3 } from '../../engine/ecs/fields.ts';
import type { World } from '../../engine/ecs/world.ts';
import { rotationBetween } from '../../engine/math/rotation.ts';
import { vector3 } from '../../engine/math/vector.ts';
import { familyOf } from '../transform/hierarchy.ts';
import { Motions } from '../transform/motion.ts';
import { acrossLink, type Opening } from './opening.ts';
import type { Sweep } from './sweep.ts';

/** Maps the whole spatial state of a traveler, and of all that it carries, through the sweep's latest hop. */
export function carryAcross(world: World, traveler: Entity, sweep: Sweep): void {
  const { entry, exit, hop, hopAtStart } = sweep;
  const from = entry.simulated.room || null;
  const to = exit.simulated.room || null;
  world.resource(Motions).carry(traveler, to, hopAtStart, hop);
  for (const member of familyOf(world, traveler)) {
    if (world.has(member, Traveler)) mapScaleAndGravity(world, member, sweep);
    if (world.has(member, RigidBody)) mapVelocities(world, member, sweep);
    if (world.has(member, Force)) mapForce(world, member, sweep);
    if (hop.scale !== 1) scaleLights(world, member, hop.scale);
  }
  world.send(Crossed, { traveler, entry: entry.entity, exit: exit.entity, from, to, through: hop.copy(), time: sweep.time });
}

/** What an entity falls by in a room: the gravity that it carries, or else the room's at its own scale. */
export function gravityOf(world: World, entity: Entity, room: Entity | null): Vec3 {
  const travelers = world.has(entity, Traveler) ? world.columns(Traveler) : undefined;
  const scale = travelers?.scale[entity] ?? 1;
  const gravity =
    room && world.has(room, Room) ? Room.fields.gravity.layout.read(world.columns(Room).gravity, room) : Room.defaults.gravity;
  return travelers?.gravity[entity] ?? [gravity[0] * scale, gravity[1] * scale, gravity[2] * scale];
}

function mapScaleAndGravity(world: World, traveler: Entity, { entry, hop }: Sweep): void {
  const gravity = entry.passage?.carriesGravity ? hop.vector(gravityOf(world, traveler, entry.simulated.room || null)) : null;
  // Written raw, because a long fall through a shrinking loop may pass the limits that `set` holds a caller to.
  const columns = world.columns(Traveler);
  columns.scale[traveler] *= hop.scale;
  Traveler.fields.gravity.layout.write(columns.gravity, traveler, gravity && Object.freeze([gravity[0], gravity[1], gravity[2]] as const));
  world.markChanged(traveler, Traveler);
}

/** It is the motion relative to the entry that passes through, and becomes motion relative to the exit. */
function mapVelocities(world: World, body: Entity, { entry, exit, hop, hit }: Sweep): void {
  const seconds = world.resource(Time).delta;
  const columns = world.columns(RigidBody);
  const velocity = columns.velocity.subarray(body * 3, body * 3 + 3);
  const spin = columns.angularVelocity.subarray(body * 3, body * 3 + 3);
  vec3d.addScaled(velocity, shiftOf(entry, hit), -1 / seconds, velocity);
  vec3d.addScaled(hop.vector(velocity), shiftOf(exit, acrossLink(entry, exit, hit, vector3())), 1 / seconds, velocity);
  vec3d.addScaled(spin, turnOf(entry), -1 / seconds, spin);
  vec3d.addScaled(hop.direction(spin), turnOf(exit), 1 / seconds, spin);
  world.markChanged(body, RigidBody);
}

/** Mass grows with the cube of the scale and acceleration with the scale, and a torque's arm once more. */
function mapForce(world: World, body: Entity, { hop }: Sweep): void {
  const columns = world.columns(Force);
  const force = columns.force.subarray(body * 3, body * 3 + 3);
  const torque = columns.torque.subarray(body * 3, body * 3 + 3);
  vec3d.mulScalar(hop.direction(force), hop.scale ** 4, force);
  vec3d.mulScalar(hop.direction(torque), hop.scale ** 5, torque);
  world.markChanged(body, Force);
}

/** How far this step moved a point that is fixed in the aperture. */
function shiftOf({ previous, simulated }: Opening, point: Float64Array): Float64Array {
  return vec3d.subtract(simulated.pose.point(point), previous.pose.point(point));
}

function turnOf({ previous, simulated }: Opening): Float64Array {
  return rotationBetween(previous.pose.rotation, simulated.pose.rotation, vector3());
}

/** At s times the distance, it takes s² times the intensity to light a surface as brightly. */
function scaleLights(world: World, entity: Entity, scale: number): void {
  for (const type of [PointLight, SpotLight] as (typeof PointLight)[]) {
    if (!world.has(entity, type)) continue;
    const { intensity, range } = world.columns(type);
    intensity[entity] *= scale * scale;
    range[entity] &&= range[entity] * scale;
    world.markChanged(entity, type);
  }
}
