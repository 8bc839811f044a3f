// Things to push, carry and throw. Both are taller than a step, or the visitor would walk over them.

import {
  Collider,
  CollisionStarted,
  component,
  type Entity,
  field,
  InRoom,
  Mesh,
  Name,
  pitch,
  playSound,
  RigidBody,
  roll,
  roomOf,
  Time,
  Transform,
  Traveler,
  type Vec3,
  type World,
} from 'transom-engine';
import { gloss, IVORY, matt, planks } from './finishes.ts';
import { hoop, modelled } from './shapes.ts';
import { QUARTER, SIDES, Site } from './site.ts';
import { Effects } from './sounds.ts';

/** Where a thing that has fallen out of the world is put back. */
export const Home = component('gallery:Home', { room: field.entity(), position: field.vec3() });

/** Comes when called, to a spot so many metres to the visitor's right. */
export const Companion = component('gallery:Companion', { right: field.number(0) });

const [RADIUS, SIDE] = [0.3, 0.5];
const SECONDS_TO_SETTLE = 0.5;
const STRIPE = hoop(RADIUS - 0.016, 0.02);
const BATTENS = modelled((clay) => {
  const [at, long, thick] = [SIDE / 2 - 0.025, SIDE + 0.012, 0.064];
  for (const [u, v] of SIDES.flatMap((u) => SIDES.map((v) => [u * at, v * at]))) {
    clay.box([0, u, v], [long, thick, thick]).box([u, 0, v], [thick, long, thick]).box([u, v, 0], [thick, thick, long]);
  }
});

export function ball(room: Site, position: Vec3): Entity {
  const look = [Name({ value: 'ball' }), Mesh({ shape: 'sphere', radius: RADIUS }), gloss('#f03c30')];
  const body = [Collider({ density: 60, restitution: 0.6 }), RigidBody({ angularDamping: 0.8 }), Traveler];
  const entity = room.world.spawn(InRoom(room.entity), Transform({ position }), look, body, Home({ room: room.entity, position }));
  for (const turn of [pitch(QUARTER), roll(QUARTER)])
    new Site(room.world, entity).at([0, 0, 0], turn).form([0, 0, 0], STRIPE, gloss(IVORY));
  return entity;
}

export function crate(room: Site, position: Vec3): Entity {
  const look = [Name({ value: 'crate' }), Mesh({ size: [SIDE, SIDE, SIDE] }), planks('#f4b23e', 0.125)];
  const entity = room.world.spawn(
    InRoom(room.entity),
    Transform({ position }),
    look,
    Collider({ density: 120 }),
    RigidBody,
    Traveler,
    Home({ room: room.entity, position }),
  );
  new Site(room.world, entity).form([0, 0, 0], BATTENS, matt('#1c7864'));
  return entity;
}

export function knockAtCollisions(world: World): void {
  for (const { a, b, isSensor } of world.read(CollisionStarted)) {
    const toy = world.has(a, Home) ? a : b;
    if (isSensor || !world.has(toy, Home) || world.resource(Time).elapsed < SECONDS_TO_SETTLE) continue;
    const { position, scale } = world.get(toy, Transform);
    playSound(world, world.resource(Effects).knock, { room: roomOf(world, toy), position, near: 3 * scale[0], range: 20 * scale[0] });
  }
}
