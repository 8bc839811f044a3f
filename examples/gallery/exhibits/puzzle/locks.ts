import {
  Character,
  Collider,
  CollisionStarted,
  component,
  type Entity,
  field,
  GlobalTransform,
  InRoom,
  Mesh,
  Name,
  overlap,
  query,
  RigidBody,
  relation,
  roomOf,
  Straddling,
  Time,
  Transform,
  Traveler,
  type Vec3,
  type World,
  yaw,
} from 'transom-engine';
import { glow, INK, matt, metal, planks } from '../../kit/finishes.ts';
import { Notice } from '../../kit/notice.ts';
import { QUARTER, SIDES, Site, steps } from '../../kit/site.ts';
import { Home } from '../../kit/toys.ts';

/** Bars that rise by `lift` metres. Once unlocked they stay so, and can shut nobody in. */
export const Gate = component('gallery:Gate', { lift: field.number(3) });
export const Unlocked = component('gallery:Unlocked');
const Rising = component('gallery:Rising');

/** On a sensor: unlocks the gate when a loose thing is put there. */
const Switches = relation('gallery:Switches');
/** On a wire, which lights up when its gate is unlocked. */
const Feeds = relation('gallery:Feeds');
/** On one of two contacts. It counts the `seconds` for which one plank has lain on both. */
export const Circuit = component('gallery:Circuit', { other: field.entity(), opens: field.entity(), seconds: field.number(0) });
const Conductor = component('gallery:Conductor');

const RisingGates = query(Gate, Rising);
const Circuits = query(Circuit);
const HalfThrough = query(Conductor, Straddling);

const [COPPER, LIVE] = ['#f08850', '#50f0a0'] as const;
const CONTACT: Vec3 = [1.2, 0.3, 0.5];
const SECONDS_TO_CHARGE = 1.5;
const LIFT_SPEED = 1.6;

function bars(site: Site, width: number, height: number): void {
  site.fence([0, height / 2, 0], [width, height, 0.08]);
  const gaps = Math.round(width / 0.26);
  for (const bar of steps(0, gaps)) site.trim([(bar / gaps - 0.5) * width, height / 2, 0], [0.035, height - 0.04, 0.035], metal('#c0c8d0'));
  for (const y of [0.06, height - 0.06]) site.trim([0, y, 0], [width + 0.06, 0.12, 0.08], metal('#f4c020'));
}

export function gate(site: Site, width: number, height: number): Entity {
  const entity = site.put([0, 0, 0], RigidBody({ type: 'kinematic' }), Gate({ lift: height + 1 }));
  bars(new Site(site.world, entity), width, height);
  return entity;
}

/** Stands out from a wall, and gives its gate. */
export function cage(site: Site): Entity {
  for (const side of SIDES) bars(site.at([side * 1.3, 0, 2.1], yaw(QUARTER)), 4.2, 2.6);
  site.box([0, 2.65, 2.1], [2.7, 0.1, 4.2], matt(INK));
  for (const z of [1.2, 3.2]) site.box([0, 0.22, z], [1, 0.44, 0.2], matt(INK));
  site.lamp([0, 2, 2.2], '#ffd9a8', 4, 4);
  return gate(site.at([0, 0, 4.28]), 2.6, 2.6);
}

export function plank(room: Site, position: Vec3): void {
  const body = [Mesh({ size: [3.2, 0.1, 0.4] }), planks('#e0a860', 0.4), Collider({ density: 300, friction: 1 }), RigidBody, Traveler];
  const entity = room.world.spawn(
    InRoom(room.entity),
    Transform({ position }),
    body,
    Conductor,
    Name({ value: 'plank' }),
    Home({ room: room.entity, position }),
  );
  new Site(room.world, entity).trim([0, 0, 0], [3.21, 0.11, 0.1], metal(COPPER));
}

export function socket(site: Site, opens: Entity): void {
  site.trim([0, 0, 0], [1.6, 0.04, 1.6], glow(LIVE, 1.6));
  site.trim([0, 0, 0], [1.4, 0.05, 1.4], matt('#1c5c44'));
  site.put([0, 0.1, 0], Collider({ shape: 'box', size: [1.4, 0.2, 1.4], sensor: true }), Switches(opens));
  site.lamp([0, 1, 0], LIVE, 5, 5);
}

/** Gives the point just above it, where a plank would lie. */
export function contact(site: Site): Entity {
  site.world.add(site.box([0, CONTACT[1] / 2, 0], CONTACT, metal(COPPER)), Collider({ friction: 1 }));
  site.trim([0, 0.03, 0], [CONTACT[0] + 0.06, 0.06, CONTACT[2] + 0.06], glow(COPPER));
  return site.put([0, CONTACT[1], 0]);
}

/** Runs along the floor, square to the walls. */
export function wire(site: Site, feeds: Entity, ...corners: (readonly [x: number, z: number])[]): void {
  for (const [index, [toX, toZ]] of corners.slice(1).entries()) {
    const [x, z] = corners[index];
    const size: Vec3 = [Math.abs(toX - x) + 0.07, 0.03, Math.abs(toZ - z) + 0.07];
    site.world.add(site.trim([(x + toX) / 2, 0, (z + toZ) / 2], size, glow('#2c6850', 0.6)), Feeds(feeds));
  }
}

function unlock(world: World, locked: Entity, text: string): void {
  if (world.has(locked, Unlocked)) return;
  world.add(locked, Unlocked, Rising);
  for (const piece of world.sources(locked, Feeds)) world.add(piece, glow(LIVE));
  world.send(Notice, { text, isTriumph: true });
}

export function pressSwitches(world: World): void {
  for (const { a, b } of world.read(CollisionStarted)) {
    const [sensor, body] = world.has(a, Switches) ? [a, b] : [b, a];
    if (!world.has(sensor, Switches)) continue;
    const locked = world.target(sensor, Switches) as Entity;
    if (!world.has(body, Character)) unlock(world, locked, 'The cage is open. Now for the plank.');
    else if (!world.has(locked, Unlocked)) world.send(Notice, { text: 'This switch wants a crate.' });
  }
}

/** A plank that is half through a portal is found on both sides of it, and is one entity all the same. */
function conductorOn(world: World, point: Entity): Entity | undefined {
  const position = Float64Array.from(world.get(point, GlobalTransform).matrix.slice(12, 15));
  const found = overlap(world, { room: roomOf(world, point), position, shape: { shape: 'box', size: [0.5, 0.06, 0.5] } });
  return found.find((entity) => world.has(entity, Conductor));
}

export function bridgeContacts(world: World): void {
  for (const near of world.query(Circuits)) {
    const { other, opens, seconds } = world.get(near, Circuit);
    const bridge = world.query(HalfThrough).length > 0 ? conductorOn(world, near) : undefined;
    const isClosed = bridge !== undefined && other !== null && bridge === conductorOn(world, other);
    if (isClosed || seconds > 0) world.set(near, Circuit, { seconds: isClosed ? seconds + world.resource(Time).delta : 0 });
    if (seconds < SECONDS_TO_CHARGE || !opens) continue;
    unlock(world, opens, 'The circuit is closed, and the way out is open.');
    world.remove(near, Circuit);
  }
}

export function liftGates(world: World): void {
  for (const rising of world.query(RisingGates)) {
    const height = world.get(rising, Transform).position[1] + LIFT_SPEED * world.resource(Time).delta;
    world.set(rising, Transform, { position: [0, height, 0] });
    if (height >= world.get(rising, Gate).lift) world.remove(rising, Rising);
  }
}
