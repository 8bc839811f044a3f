import { quatd, vec3d } from 'wgpu-matrix';
import { Carrier, Character } from '../../components/character.ts';
import { RigidBody } from '../../components/physics.ts';
import { Time } from '../../engine/app/time.ts';
import type { Entity } from '../../engine/ecs/entity.ts';
import type { World } from '../../engine/ecs/world.ts';
import { rotationBetween } from '../../engine/math/rotation.ts';
import { clamp, vector3 } from '../../engine/math/vector.ts';
import type { Body } from '../physics/body.ts';
import { bodyEntityOf } from '../physics/ownership.ts';
import { readPose, stretchOf } from '../physics/poses.ts';
import { traceRay } from '../physics/queries/cast-ray.ts';
import { joinRoutes, routeKey } from '../physics/route.ts';
import { Simulation } from '../physics/simulation.ts';
import { rootOf } from '../transform/hierarchy.ts';
import { headOf, locateHead } from './aim.ts';
import { currentHolds, type Hold, Holders, Holds, loseHold, mapAlong, scaleOf } from './holds.ts';
import { levelled } from './stance.ts';

/** The share of the way to the hand that a body goes each second, and the most metres a second that that may come to. */
const PULL = { rate: 15, speed: 10 };
/** Seconds for which a body may be out of sight before it is dropped. A jamb that passes between is not enough. */
const PATIENCE = 0.5;
/** Radians round a character by which its hand may lead the body. Further, and the straight way between them is through its chest. */
const MOST_LEAD = Math.PI / 4;
/** Times its reach. A body that is left further behind is out of sight. */
const TETHER = 2;

/** Draws each held body towards its place before the carrier's eye, by way of the apertures that are between them. */
export function carryBodies(world: World): void {
  if (world.query(Holders).length + world.resource(Holds).size === 0) return;
  for (const hold of currentHolds(world).values()) {
    const body = world.resource(Simulation).bodies.get(hold.body) as Body;
    hold.unseenFor = isInSight(world, hold, body) ? 0 : hold.unseenFor + world.resource(Time).delta;
    if (hold.unseenFor > PATIENCE) loseHold(world, hold);
    else pull(world, hold, body);
  }
}

/** Of the body that the carrier is, or is part of. */
export function velocityOf(world: World, carrier: Entity): Float64Array {
  const root = rootOf(world, carrier);
  return world.has(root, RigidBody) ? Float64Array.from(world.get(root, RigidBody).velocity) : vector3();
}

/** Only scenery gets in the way, but the line must pass the same apertures as the hold. */
function isInSight(world: World, { carrier, route }: Hold, body: Body): boolean {
  const head = locateHead(world, carrier);
  const toHead = mapAlong(world, head.route).times(mapAlong(world, route).inverse());
  const direction = vec3d.subtract(toHead.point(body.pose.position), head.pose.position);
  const maxDistance = vec3d.length(direction);
  const tether = TETHER * world.get(carrier, Carrier).reach * scaleOf(world, carrier) * head.pose.scale;
  if (maxDistance === 0) return true;
  if (maxDistance > tether + body.radius * toHead.scale) return false;
  const where = (entity: Entity): boolean => bodyEntityOf(world, entity) === null;
  const { hit, hops } = traceRay(world, { room: head.room || null, origin: head.pose.position, direction, maxDistance, where });
  return !hit && routeKey(joinRoutes(head.route, hops)) === routeKey(route);
}

/** It is worked out in the carrier's room, and then taken along the route. */
function pull(world: World, { carrier, route, grip }: Hold, body: Body): void {
  const seconds = world.resource(Time).delta;
  const rate = Math.min(PULL.rate, 1 / seconds);
  const scale = scaleOf(world, carrier);
  const through = mapAlong(world, route);
  const head = headOf(world, carrier);
  const place = through.localPoint(body.pose.position);
  const gazedAt = head.point([0, 0, -world.get(carrier, Carrier).holdDistance * scale]);
  const hand = world.has(carrier, Character) ? clearOfTrunk(world, carrier, gazedAt, place, body.radius / through.scale) : gazedAt;
  const closing = vec3d.truncate(vec3d.mulScalar(vec3d.subtract(hand, place), rate), PULL.speed * scale);
  const velocity = through.vector(vec3d.add(closing, velocityOf(world, carrier)));
  // Over a step, gravity moves a body as half its gain in speed would.
  vec3d.addScaled(velocity, body.gravity, -seconds / 2, velocity);
  const twist = rotationBetween(body.pose.rotation, through.times(head).orientation(grip), vector3());
  world.set(body.build.entity, RigidBody, { velocity, angularVelocity: vec3d.mulScalar(twist, rate) });
}

/** Moves the hand out from a character's side, and back round towards the body. One pulled into the capsule would shove it along. */
function clearOfTrunk(world: World, character: Entity, hand: Float64Array, body: Float64Array, bodyRadius: number): Float64Array {
  const pose = readPose(world, character);
  const [up, ahead] = [pose.direction([0, 1, 0]), pose.direction([0, 0, -1])];
  const toHand = levelled(vec3d.subtract(hand, pose.position), up);
  const toBody = vec3d.subtract(body, pose.position);
  const behind = Math.atan2(vec3d.dot(vec3d.cross(ahead, toBody), up), vec3d.dot(ahead, toBody));
  const bearing = vec3d.transformQuat(ahead, quatd.fromAxisAngle(up, behind - clamp(behind, -MOST_LEAD, MOST_LEAD)));
  const least = world.get(character, Character).radius * stretchOf(world, character)[1] + bodyRadius;
  return vec3d.addScaled(vec3d.subtract(hand, toHand), bearing, Math.max(vec3d.length(toHand), least));
}
