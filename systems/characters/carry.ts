import { vec3d } from 'wgpu-matrix';
import { Carrier, Holding, HoldLost } from '../../components/character.ts';
import { RigidBody } from '../../components/physics.ts';
import { Crossed, Traveler } from '../../components/portal.ts';
import { GlobalTransform } from '../../components/transform.ts';
import { Time } from '../../engine/app/time.ts';
import type { Entity } from '../../engine/ecs/entity.ts';
import { query } from '../../engine/ecs/query.ts';
import { resource } from '../../engine/ecs/resource.ts';
import type { World } from '../../engine/ecs/world.ts';
import { rotationBetween } from '../../engine/math/rotation.ts';
import type { Similarity } from '../../engine/math/similarity.ts';
import { vector3 } from '../../engine/math/vector.ts';
import type { Body } from '../physics/body.ts';
import { catchUp } from '../physics/catch-up.ts';
import { massOf } from '../physics/impulses.ts';
import { bodyEntityOf } from '../physics/ownership.ts';
import { traceRay } from '../physics/queries/cast-ray.ts';
import { endOfRoute, followCrossing, joinRoutes, type Route, reverseRoute, routeKey, throughRoute } from '../physics/route.ts';
import { Simulation } from '../physics/simulation.ts';
import { Openings } from '../portals/openings.ts';
import { rootOf } from '../transform/hierarchy.ts';
import { headOf, locateHead } from './aim.ts';

/** The share of the way to the hand that a body goes each second, and the most metres a second that that may come to. */
const PULL = { rate: 15, speed: 10 };
/** Seconds for which a body may be out of sight before it is dropped. A jamb that passes between is not enough. */
const PATIENCE = 0.5;

interface Hold {
  readonly body: Entity;
  /** From the carrier's room to the body's. */
  route: Route;
  /** The body's rotation, as the head sees it. */
  readonly grip: Float64Array;
  unseenFor: number;
}

const Holds = resource('Holds', () => new Map<Entity, Hold>());
const Holders = query(Holding);

/** Takes hold of the dynamic body that a `Carrier` is looking at, if it is within reach and light enough, and returns it. */
export function pickUp(world: World, carrier: Entity): Entity | null {
  const { reach, maxMass } = world.get(carrier, Carrier);
  catchUp(world);
  world.run(followHolds);
  const head = locateHead(world, carrier);
  const size = scaleOf(world, carrier) * head.pose.scale;
  const ray = { room: head.room || null, origin: head.pose.position, direction: head.pose.direction([0, 0, -1]) };
  const { tag, hops } = traceRay(world, { ...ray, maxDistance: reach * size, ignore: [rootOf(world, carrier)] });
  if (!tag?.copy || tag.copy.body.build.isKinematic) return null;
  const { entity } = tag.copy.body.build;
  const route = joinRoutes(joinRoutes(head.route, hops), reverseRoute(tag.copy.sheet.route));
  const through = throughRoute(world.resource(Openings), route, 'simulated');
  if (massOf(world, entity) > maxMass * (scaleOf(world, carrier) * through.scale) ** 3) return null;
  for (const rival of world.sources(entity, Holding)) world.remove(rival, Holding);
  const grip = through.times(headOf(world, carrier)).inverse().orientation(tag.copy.body.pose.rotation);
  world.add(carrier, Holding(entity));
  world.resource(Holds).set(carrier, { body: entity, route, grip, unseenFor: 0 });
  return entity;
}

/** Lets go of what a carrier holds, at its `throwSpeed` along its gaze, and returns it. */
export function throwHeld(world: World, carrier: Entity): Entity | null {
  const { throwSpeed } = world.get(carrier, Carrier);
  catchUp(world);
  world.run(followHolds);
  const hold = world.resource(Holds).get(carrier);
  world.remove(carrier, Holding);
  if (!hold) return null;
  const head = throughRoute(world.resource(Openings), hold.route, 'simulated').times(headOf(world, carrier));
  const velocity = vec3d.add([...world.get(hold.body, RigidBody).velocity], head.vector([0, 0, -throwSpeed * scaleOf(world, carrier)]));
  world.set(hold.body, RigidBody, { velocity });
  return hold.body;
}

/** Draws each held body towards its place before the carrier's eye, by way of the apertures that are between them. */
export function carryBodies(world: World): void {
  if (world.query(Holders).length + world.resource(Holds).size === 0) return;
  catchUp(world);
  world.run(followHolds);
  for (const [carrier, hold] of world.resource(Holds)) {
    const body = world.resource(Simulation).bodies.get(hold.body) as Body;
    const through = throughRoute(world.resource(Openings), hold.route, 'simulated');
    hold.unseenFor = isInSight(world, carrier, hold, through, body) ? 0 : hold.unseenFor + world.resource(Time).delta;
    if (hold.unseenFor > PATIENCE) loseHold(world, carrier, hold);
    else pull(world, carrier, hold, through, body);
  }
}

/** Keeps each hold's route true, and ends the holds that can no longer be. */
function followHolds(world: World): void {
  const holds = world.resource(Holds);
  const crossings = world.read(Crossed);
  const { room } = world.columns(GlobalTransform);
  for (const [carrier, hold] of holds) {
    if (world.target(carrier, Holding) !== hold.body) {
      holds.delete(carrier);
      continue;
    }
    hold.route = crossings.reduce((route, crossed) => followCrossing(route, rootOf(world, carrier), hold.body, crossed), hold.route);
    const isWhole = endOfRoute(world.resource(Openings), room[carrier], hold.route) === room[hold.body];
    if (!isWhole || !world.has(carrier, Carrier) || bodyEntityOf(world, hold.body) !== hold.body) loseHold(world, carrier, hold);
  }
  for (const carrier of world.query(Holders)) if (!holds.has(carrier)) world.remove(carrier, Holding);
}

function loseHold(world: World, carrier: Entity, { body }: Hold): void {
  world.resource(Holds).delete(carrier);
  world.remove(carrier, Holding);
  world.send(HoldLost, { carrier, body });
}

/** Only scenery gets in the way. */
function isInSight(world: World, carrier: Entity, hold: Hold, through: Similarity, body: Body): boolean {
  const head = locateHead(world, carrier);
  const target = throughRoute(world.resource(Openings), head.route, 'simulated').point(through.localPoint(body.pose.position));
  const direction = vec3d.subtract(target, head.pose.position);
  const maxDistance = vec3d.length(direction);
  if (maxDistance === 0) return true;
  if (maxDistance > 2 * world.get(carrier, Carrier).reach * scaleOf(world, carrier) * head.pose.scale + body.radius) return false;
  const where = (entity: Entity): boolean => bodyEntityOf(world, entity) === null;
  const { hit, hops } = traceRay(world, { room: head.room || null, origin: head.pose.position, direction, maxDistance, where });
  return !hit && routeKey(joinRoutes(head.route, hops)) === routeKey(hold.route);
}

function pull(world: World, carrier: Entity, hold: Hold, through: Similarity, body: Body): void {
  const seconds = world.resource(Time).delta;
  const scale = scaleOf(world, carrier);
  const head = through.times(headOf(world, carrier));
  const hand = head.point([0, 0, -world.get(carrier, Carrier).holdDistance * scale]);
  const rate = Math.min(PULL.rate, 1 / seconds);
  const velocity = vec3d.truncate(vec3d.mulScalar(vec3d.subtract(hand, body.pose.position), rate), PULL.speed * scale * through.scale);
  if (world.has(carrier, RigidBody)) vec3d.add(velocity, through.vector(world.get(carrier, RigidBody).velocity), velocity);
  // Over a step, gravity moves a body as half its gain in speed would.
  vec3d.addScaled(velocity, body.gravity, -seconds / 2, velocity);
  const angularVelocity = vec3d.mulScalar(rotationBetween(body.pose.rotation, head.orientation(hold.grip), vector3()), rate);
  world.set(hold.body, RigidBody, { velocity, angularVelocity });
}

function scaleOf(world: World, entity: Entity): number {
  const root = rootOf(world, entity);
  return world.has(root, Traveler) ? world.columns(Traveler).scale[root] : 1;
}
