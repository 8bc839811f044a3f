import { vec3d } from 'wgpu-matrix';
import { Character, Footing, Steering } from '../../components/character.ts';
import { Force, RigidBody } from '../../components/physics.ts';
import { Crossed, Traveler } from '../../components/portal.ts';
import { readVector, writeVector } from '../../engine/ecs/column.ts';
import { componentValue } from '../../engine/ecs/component.ts';
import type { Entity } from '../../engine/ecs/entity.ts';
import { changed, query } from '../../engine/ecs/query.ts';
import { resource } from '../../engine/ecs/resource.ts';
import type { World } from '../../engine/ecs/world.ts';
import { vector3 } from '../../engine/math/vector.ts';
import { empty } from '../../engine/pool.ts';
import type { Body } from '../physics/body.ts';
import { catchUp } from '../physics/catch-up.ts';
import { massOf } from '../physics/impulses.ts';
import { samePose, writePose } from '../physics/poses.ts';
import { Simulation } from '../physics/simulation.ts';
import { Ground, Legs } from './footing.ts';
import { along, hasten, jumpFrom, lift, paceOver, steerInAir, wishOf } from './gait.ts';
import { Shins } from './shins.ts';
import { Stance } from './stance.ts';
import { isUpright, standUp, turnAbout } from './upright.ts';
import { takeWeightOff, wakeBearer, weighOn } from './weight.ts';

/** Metres a second, at a scale of 1. Anything that sends a character off the ground faster than this has thrown it. */
const LAUNCH_SPEED = 1;
/** Likewise. One in the air that is rising faster than this does not land. */
const RISING_SPEED = 1e-4;

const Characters = query(Character);
const Resized = query(changed(Character));

/** What a character's step is worked out in. It lasts as long as its body. */
class Walker {
  readonly stance: Stance;
  readonly ground = new Ground();
  readonly velocity = vector3();
  readonly wish = vector3();
  readonly formerNormal = vector3();

  constructor(body: Body) {
    this.stance = new Stance(body);
  }
}

const Walkers = resource('Walkers', () => new WeakMap<Body, Walker>());
/** Those that are on the ground, from the start of a step to its end. */
const Standing = resource('Standing', (): Walker[] => []);
/** Working space, for the velocity that a component holds. */
const Written = resource('WrittenVelocity', () => vector3());

/** Feet are level with a sill, where rounding would decide whether they pass. So a character crosses by its hips. */
export function pivotAtHips(world: World): void {
  for (const entity of world.query(Resized)) world.set(entity, Traveler, { pivot: [0, world.get(entity, Character).height / 2, 0] });
}

/** A character is a dynamic body that is given its velocity, so it pushes, is pushed and passes portals as any body does. */
export function driveCharacters(world: World): void {
  const characters = world.query(Characters);
  if (characters.length > 0) catchUp(world);
  for (const entity of characters) {
    const body = world.resource(Simulation).bodies.get(entity);
    if (body && !body.build.isKinematic) drive(world, body);
  }
}

/** What the legs added in a step is no momentum. Left in, the top of each stair would be a hop. */
export function relaxLegs(world: World): void {
  for (const { stance, ground, velocity } of world.resource(Standing)) {
    takeWeightOff(world, ground);
    if (!world.has(stance.entity, Character)) continue;
    readVector(world.columns(RigidBody).velocity, stance.entity, velocity);
    setVelocity(world, stance, along(ground, stance, paceOver(ground, stance, velocity)));
  }
  empty(world.resource(Standing));
}

export function turnFootings(world: World): void {
  for (const { traveler, through } of world.read(Crossed)) {
    if (!world.has(traveler, Footing)) continue;
    const footing = world.get(traveler, Footing);
    world.add(traveler, componentValue(Footing, { ...footing, normal: through.direction(footing.normal) }));
  }
}

function walkerOf(world: World, body: Body): Walker {
  const walker = world.resource(Walkers).get(body) ?? new Walker(body);
  world.resource(Walkers).set(body, walker);
  walker.stance.take(world, body);
  readVector(world.columns(Footing).normal, body.build.entity, walker.formerNormal);
  vec3d.copy(body.velocity, walker.velocity);
  return walker;
}

function drive(world: World, body: Body): void {
  const walker = walkerOf(world, body);
  const { stance, velocity } = walker;
  const { entity } = stance;
  const { acceleration, airAcceleration, jumpSpeed } = world.columns(Character);
  const isJumping = world.columns(Steering).jump[entity] === 1;
  const wish = wishOf(stance, world.columns(Steering).velocity, walker.wish);
  const ground = findsGround(world, walker) ? walker.ground : undefined;
  if (ground) {
    const pace = hasten(stance, paceOver(ground, stance, velocity), wish, acceleration[entity]);
    if (vec3d.length(pace) > 0) wakeBearer(world, ground.entity);
    along(ground, stance, world.resource(Shins).restrain(stance, ground, pace));
    if (isJumping) jumpFrom(ground, stance, velocity, jumpSpeed[entity]);
    else stand(world, walker);
  } else steerInAir(stance, velocity, wish, airAcceleration[entity]);

  setVelocity(world, stance, velocity);
  if (isJumping) world.set(entity, Steering, { jump: false });
  turn(world, stance, body, ground);
  noteFooting(world, walker, isJumping ? undefined : ground);
}

/** A walker keeps to the ground down a step. One in the air lands only on what it will reach in this step. */
function findsGround(world: World, { stance, ground, velocity, formerNormal }: Walker): boolean {
  if (isBorneUp(world, stance)) return false;
  const { up, seconds, scale } = stance;
  const isGrounded = world.columns(Footing).isGrounded[stance.entity] === 1;
  const fall = (Math.max(-vec3d.dot(velocity, up), 0) + vec3d.length(stance.gravity) * seconds) * seconds;
  if (!world.resource(Legs).find(stance, isGrounded ? Math.max(stance.stepHeight, fall) : fall, ground)) return false;
  // Over a crest it is leaving the new slope, but not the old one, and only seems to have been thrown.
  const leaving = (away: Float64Array): number => vec3d.dot(velocity, away) - vec3d.dot(ground.velocity, away);
  const least = Math.min(leaving(up), leaving(ground.normal), leaving(isGrounded ? formerNormal : up));
  return least <= (isGrounded ? LAUNCH_SPEED : RISING_SPEED) * scale;
}

/** Whether a `Force` outdoes its weight. */
function isBorneUp(world: World, { entity, up, gravity }: Stance): boolean {
  return world.has(entity, Force) && vec3d.dot([...world.get(entity, Force).force], up) > massOf(world, entity) * vec3d.length(gravity);
}

function stand(world: World, walker: Walker): void {
  const { stance, ground, velocity } = walker;
  lift(ground, stance, velocity, !world.columns(Footing).isGrounded[stance.entity]);
  world.resource(Standing).push(walker);
  weighOn(world, stance, ground);
}

/** Towards upright, and round with a platform. A loose body's every tremor would turn it too, so those do not count. */
function turn(world: World, { entity, hips, spine, up, seconds }: Stance, body: Body, ground: Ground | undefined): void {
  const carried = ground && (ground.copy?.body.build.isKinematic ?? true) ? vec3d.dot(ground.spin, up) * seconds : 0;
  if (carried === 0 && isUpright(spine, up)) return;
  const pose = body.pose.copy();
  standUp(pose, hips, up, world.columns(Character).rightingRate[entity], seconds);
  turnAbout(pose, hips, up, carried);
  if (!samePose(pose, body.pose)) writePose(world, entity, pose);
}

/** Only a change is written, here and below, so that a character that stands still can sleep. */
function setVelocity(world: World, { entity, scale }: Stance, velocity: Float64Array): void {
  const column = world.columns(RigidBody).velocity;
  if (vec3d.distance(velocity, readVector(column, entity, world.resource(Written))) <= 1e-9 * scale) return;
  writeVector(column, entity, velocity);
  world.markChanged(entity, RigidBody);
}

function noteFooting(world: World, { stance: { entity, up }, formerNormal }: Walker, ground: Ground | undefined): void {
  const former = world.columns(Footing).ground[entity] || null;
  const trodden: Entity | null = ground?.entity ?? null;
  const normal = ground?.normal ?? up;
  if (former !== trodden) for (const bearer of [former, trodden]) wakeBearer(world, bearer);
  if (former === trodden && vec3d.equals(formerNormal, normal)) return;
  world.add(entity, componentValue(Footing, { isGrounded: trodden !== null, ground: trodden, normal }));
}
