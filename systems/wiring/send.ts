import { mat4d, vec3d } from 'wgpu-matrix';
import { Holding } from '../../components/character.ts';
import { Force, RigidBody } from '../../components/physics.ts';
import { Traveler } from '../../components/portal.ts';
import { ChildOf, Transform } from '../../components/transform.ts';
import { ArrivalPoint, Arrived, Arriving, Gateway } from '../../components/wiring.ts';
import type { Entity } from '../../engine/ecs/entity.ts';
import type { World } from '../../engine/ecs/world.ts';
import { MATRIX_LANES, X_AXIS, Y_AXIS, Z_AXIS } from '../../engine/math/matrix.ts';
import { Similarity, takeSimilarity } from '../../engine/math/similarity.ts';
import { vector3 } from '../../engine/math/vector.ts';
import { headOf } from '../characters/aim.ts';
import { currentHolds, type Hold, mapAlong } from '../characters/holds.ts';
import { levelled } from '../characters/stance.ts';
import { headingOf } from '../characters/upright.ts';
import { bodyEntityOf } from '../physics/ownership.ts';
import { readPose, rigidFrame } from '../physics/poses.ts';
import { castRay } from '../physics/queries/cast-ray.ts';
import { Rapier } from '../physics/rapier.ts';
import { Simulation } from '../physics/simulation.ts';
import { gravityOf } from '../portals/carry-across.ts';
import { familyOf, roomOf, rootOf } from '../transform/hierarchy.ts';
import { Pose } from '../transform/pose.ts';
import { propagateTransforms } from '../transform/propagate-transforms.ts';
import { teleport } from '../transform/teleport.ts';
import { warnAbout } from '../warn-about.ts';
import { depthOf } from './box.ts';
import { bulkOf } from './bulk.ts';

/** The sine of a gateway's slope, below which it is a hole in a floor or a ceiling and gives no way ahead. */
const LEVEL = 0.5;

/** Teleports a user to an arrival point, with what it holds. Returns whether it went: what is held goes only with its carrier. */
export function send(world: World, user: Entity, source: Entity, point: Entity): boolean {
  const traveler = rootOf(world, user);
  if (!world.has(point, ArrivalPoint)) {
    const fault = { message: 'It sends to an entity that has no ArrivalPoint.', fix: 'Give that one an ArrivalPoint.' };
    warnAbout(world, source, { code: 'not-an-arrival-point', ...fault });
    return false;
  }
  if (!world.has(traveler, Transform) || world.sources(traveler, Holding).size > 0) return false;
  world.run(propagateTransforms);
  const through = landingAt(world, point).times(footingOf(world, traveler, source).inverse());
  const holds = holdsOf(world, traveler);
  const held = holds.map((hold) => through.times(mapAlong(world, hold.route).inverse()));
  move(world, { traveler, source, point, through });
  for (const [i, hold] of holds.entries()) {
    hold.route = [];
    move(world, { traveler: hold.body, source, point, through: held[i] });
  }
  for (const hold of holds) drawOutOfWalls(world, hold);
  return true;
}

function holdsOf(world: World, traveler: Entity): Hold[] {
  const carriers = familyOf(world, traveler).filter((member) => world.has(member, Holding));
  if (carriers.length === 0 || !world.hasResource(Rapier)) return [];
  return carriers.flatMap((carrier) => currentHolds(world).get(carrier) ?? []).filter(({ body }) => !world.has(body, ChildOf));
}

/** From the transforms themselves, as the point's room may be dormant. */
function landingAt(world: World, point: Entity): Similarity {
  const matrix = mat4d.identity();
  for (let at: Entity | null = point; at && world.has(at, Transform); at = world.target(at, ChildOf)) {
    mat4d.multiply(new Pose().read(world.columns(Transform), at).matrix(new Float64Array(MATRIX_LANES)), matrix, matrix);
  }
  return rigidFrame(matrix);
}

/**
 * The frame that is laid on the arrival point: level, under the traveler, and facing into the gateway if there is one to face.
 * So whoever backs in backs out, and the keys that are held never take a player back the way that it came.
 */
function footingOf(world: World, traveler: Entity, source: Entity): Similarity {
  const pose = readPose(world, traveler);
  const spine = pose.direction([0, 1, 0]);
  const fall = Float64Array.from(world.has(traveler, RigidBody) ? gravityOf(world, traveler, roomOf(world, traveler)) : [0, 0, 0]);
  const up = vec3d.length(fall) > 0 ? vec3d.divScalar(fall, -vec3d.length(fall)) : spine;
  const isAtGateway = world.has(source, Gateway) && roomOf(world, source) === roomOf(world, traveler);
  const inward = isAtGateway ? levelled(readPose(world, source).direction([0, 0, -1]), up) : vector3();
  const ahead = vec3d.length(inward) > LEVEL ? vec3d.normalize(inward) : headingOf(pose, spine, up, vector3());
  const matrix = mat4d.translation(vec3d.addScaled(pose.position, up, -depthOf(bulkOf(world, traveler), pose.position, up)));
  matrix.set(vec3d.cross(ahead, up), X_AXIS);
  matrix.set(up, Y_AXIS);
  matrix.set(vec3d.negate(ahead), Z_AXIS);
  const frame = takeSimilarity(matrix, new Similarity());
  frame.scale = 1;
  return frame;
}

function move(world: World, arrival: Omit<Arrived, 'from' | 'to'>): void {
  const { traveler, point, through } = arrival;
  const [from, to] = [roomOf(world, traveler), roomOf(world, point)];
  const { position, rotation, scale } = new Pose().read(world.columns(Transform), traveler).map(through);
  const kept = world.get(point, ArrivalPoint).keepVelocity ? 1 : 0;
  teleport(world, traveler, { room: to, position, rotation, scale });
  if (world.has(traveler, Traveler))
    world.set(traveler, Traveler, { gravity: null, scale: world.get(traveler, Traveler).scale * through.scale });
  if (world.has(traveler, RigidBody)) {
    const body = world.get(traveler, RigidBody);
    const velocity = vec3d.mulScalar(through.vector(body.velocity), kept);
    world.set(traveler, RigidBody, { velocity, angularVelocity: vec3d.mulScalar(through.direction(body.angularVelocity), kept) });
  }
  if (world.has(traveler, Force)) {
    const { force, torque } = world.get(traveler, Force);
    world.set(traveler, Force, { force: through.direction(force), torque: through.direction(torque) });
  }
  world.add(traveler, Arriving);
  world.send(Arrived, { ...arrival, from, to });
}

/** There may be less room before the arrival point than there was where the carrier stood. */
function drawOutOfWalls(world: World, { carrier, body }: Hold): void {
  world.run(propagateTransforms);
  const origin = headOf(world, carrier).position;
  const direction = vec3d.subtract(readPose(world, body).position, origin);
  const radius = world.resource(Simulation).bodies.get(body)?.radius ?? 0;
  if (vec3d.length(direction) === 0) return;
  const where = (entity: Entity): boolean => bodyEntityOf(world, entity) === null;
  const maxDistance = vec3d.length(direction) + radius;
  const { distance } = castRay(world, { room: roomOf(world, carrier), origin, direction, maxDistance, maxHops: 0, where });
  if (distance < maxDistance)
    teleport(world, body, { position: vec3d.add(origin, vec3d.setLength(direction, Math.max(distance - radius, 0))) });
}
