import { vec3d } from 'wgpu-matrix';
import { Character, Footing, Steering } from '../../components/character.ts';
import { Force, RigidBody } from '../../components/physics.ts';
import { Crossed, Traveler } from '../../components/portal.ts';
import { componentValue } from '../../engine/ecs/component.ts';
import type { Entity } from '../../engine/ecs/entity.ts';
import { changed, query } from '../../engine/ecs/query.ts';
import { resource } from '../../engine/ecs/resource.ts';
import type { World } from '../../engine/ecs/world.ts';
import type { Body } from '../physics/body.ts';
import { catchUp } from '../physics/catch-up.ts';
import { massOf } from '../physics/impulses.ts';
import { samePose, writePose } from '../physics/poses.ts';
import { Simulation } from '../physics/simulation.ts';
import { findGround, type Ground } from './footing.ts';
import { along, hasten, jumpFrom, lift, paceOver, steerInAir, wishOf } from './gait.ts';
import { stopAtShins } from './shins.ts';
import { type Stance, stanceOf } from './stance.ts';
import { standUp, turnAbout } from './upright.ts';
import { takeWeightOff, wakeBearer, weighOn } from './weight.ts';

/** Metres a second, at a scale of 1. Anything that sends a character off the ground faster than this has thrown it. */
const LAUNCH_SPEED = 1;
/** Likewise. One in the air that is rising faster than this does not land. */
const RISING_SPEED = 1e-4;

const Characters = query(Character);
const Resized = query(changed(Character));

/** The characters that are on the ground, from the start of a step to its end. */
const Walkers = resource('Walkers', (): { stance: Stance; ground: Ground }[] => []);

/** Feet are level with a sill, where rounding would decide whether they pass. So a character crosses by its hips. */
export function pivotAtHips(world: World): void {
  for (const entity of world.query(Resized)) world.set(entity, Traveler, { pivot: [0, world.get(entity, Character).height / 2, 0] });
}

/** A character is a dynamic body that is given its velocity, so it pushes, is pushed and passes portals as any body does. */
export function driveCharacters(world: World): void {
  for (const entity of world.query(Characters)) {
    catchUp(world);
    const body = world.resource(Simulation).bodies.get(entity);
    if (body && !body.build.isKinematic) drive(world, body);
  }
}

/** What the legs added in a step is no momentum. Left in, the top of each stair would be a hop. */
export function relaxLegs(world: World): void {
  const walkers = world.resource(Walkers);
  if (walkers.length === 0) return;
  for (const { stance, ground } of walkers.splice(0)) {
    takeWeightOff(world, ground);
    if (!world.has(stance.entity, Character)) continue;
    const velocity = Float64Array.from(world.get(stance.entity, RigidBody).velocity);
    setVelocity(world, stance, along(ground, stance, paceOver(ground, stance, velocity)));
  }
}

export function turnFootings(world: World): void {
  for (const { traveler, through } of world.read(Crossed)) {
    if (!world.has(traveler, Footing)) continue;
    const footing = world.get(traveler, Footing);
    world.add(traveler, componentValue(Footing, { ...footing, normal: through.direction(footing.normal) }));
  }
}

function drive(world: World, body: Body): void {
  const stance = stanceOf(world, body);
  const { entity } = stance;
  const { acceleration, airAcceleration, jumpSpeed } = world.get(entity, Character);
  const steering = world.get(entity, Steering);
  const wish = wishOf(stance, steering.velocity);
  const ground = groundUnder(world, stance, body.velocity);
  if (ground) {
    const pace = hasten(stance, paceOver(ground, stance, body.velocity), wish, acceleration);
    const velocity = along(ground, stance, stopAtShins(world, stance, ground, pace));
    if (vec3d.length(pace) > 0) wakeBearer(world, ground.entity);
    if (steering.jump) setVelocity(world, stance, jumpFrom(ground, stance, velocity, jumpSpeed));
    else stand(world, stance, ground, velocity);
  } else setVelocity(world, stance, steerInAir(stance, body.velocity, wish, airAcceleration));

  if (steering.jump) world.set(entity, Steering, { jump: false });
  turn(world, stance, body, ground);
  noteFooting(world, stance, steering.jump ? undefined : ground);
}

/** A walker keeps to the ground down a step. One in the air lands only on what it will reach in this step. */
function groundUnder(world: World, stance: Stance, velocity: Float64Array): Ground | undefined {
  if (isBorneUp(world, stance)) return undefined;
  const { up, seconds, scale } = stance;
  const { isGrounded, normal } = world.get(stance.entity, Footing);
  const fall = (Math.max(-vec3d.dot(velocity, up), 0) + vec3d.length(stance.gravity) * seconds) * seconds;
  const ground = findGround(world, stance, isGrounded ? Math.max(stance.stepHeight, fall) : fall);
  if (!ground) return undefined;
  // Over a crest it is leaving the new slope, but not the old one, and only seems to have been thrown.
  const relative = vec3d.subtract(velocity, ground.velocity);
  const leaving = Math.min(...[up, ground.normal, isGrounded ? [...normal] : up].map((away) => vec3d.dot(relative, away)));
  return leaving <= (isGrounded ? LAUNCH_SPEED : RISING_SPEED) * scale ? ground : undefined;
}

/** Whether a `Force` outdoes its weight. */
function isBorneUp(world: World, { entity, up, gravity }: Stance): boolean {
  return world.has(entity, Force) && vec3d.dot([...world.get(entity, Force).force], up) > massOf(world, entity) * vec3d.length(gravity);
}

function stand(world: World, stance: Stance, ground: Ground, velocity: Float64Array): void {
  setVelocity(world, stance, lift(ground, stance, velocity, !world.get(stance.entity, Footing).isGrounded));
  world.resource(Walkers).push({ stance, ground });
  weighOn(world, stance, ground);
}

/** Towards upright, and round with a platform. A loose body's every tremor would turn it too, so those do not count. */
function turn(world: World, { entity, hips, up, seconds }: Stance, body: Body, ground: Ground | undefined): void {
  const pose = body.pose.copy();
  standUp(pose, hips, up, world.get(entity, Character).rightingRate, seconds);
  if (ground && (ground.copy?.body.build.isKinematic ?? true)) turnAbout(pose, hips, up, vec3d.dot(ground.spin, up) * seconds);
  if (!samePose(pose, body.pose)) writePose(world, entity, pose);
}

/** Only a change is written, here and below, so that a character that stands still can sleep. */
function setVelocity(world: World, { entity, scale }: Stance, velocity: Float64Array): void {
  if (vec3d.distance(velocity, [...world.get(entity, RigidBody).velocity]) > 1e-9 * scale) world.set(entity, RigidBody, { velocity });
}

function noteFooting(world: World, { entity, up }: Stance, ground: Ground | undefined): void {
  const former = world.get(entity, Footing);
  const trodden: Entity | null = ground?.entity ?? null;
  const normal = ground?.normal ?? up;
  if (former.ground !== trodden) for (const bearer of [former.ground, trodden]) wakeBearer(world, bearer);
  if (former.ground === trodden && vec3d.equals([...former.normal], normal)) return;
  world.add(entity, componentValue(Footing, { isGrounded: trodden !== null, ground: trodden, normal }));
}
