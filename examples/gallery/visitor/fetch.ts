// Nothing in the gallery can be lost for good: the ball and the crate come when they are called, and whatever falls is put back.
import {
  action,
  aimOf,
  castShape,
  changed,
  type Entity,
  Holding,
  Input,
  query,
  RigidBody,
  Transform,
  Traveler,
  teleport,
  type World,
} from 'transom-engine';
import { Companion, Home } from '../kit/toys.ts';
import { exhibitOf, goTo, poseOf, visitorOf } from './visitor.ts';

export const Fetch = action('Fetch', ['KeyR', 'PadNorth']);

const Companions = query(Companion);
const Moved = query(Traveler, RigidBody, changed(Transform));
const AT_REST = { velocity: [0, 0, 0], angularVelocity: [0, 0, 0] } as const;
const [AHEAD, CLEARANCE] = [2.4, 0.36];
/** No floor is lower than this. */
const ABYSS = -12;

/** The ball and crate take the visitor's size and gravity. They are swept out from the visitor's head, and so never end up in a wall. */
export function fetchCompanions(world: World): void {
  const visitor = visitorOf(world);
  const { scale, gravity } = world.get(visitor, Traveler);
  const [aim, pose] = [aimOf(world, visitor), poseOf(world, visitor)];
  const ignore = [visitor, ...world.query(Companions)];
  world.remove(visitor, Holding);
  for (const toy of world.query(Companions)) {
    const direction = pose.direction([world.get(toy, Companion).right, -1.1, -AHEAD]);
    const shape = { shape: 'sphere', radius: CLEARANCE * scale } as const;
    const { segments } = castShape(world, { ...aim, direction, ignore, shape, maxDistance: AHEAD * scale, maxHops: 0 });
    teleport(world, toy, { room: aim.room, position: segments[0].to, rotation: pose.rotation, scale: [scale, scale, scale] });
    world.set(toy, Traveler, { scale, gravity });
    world.set(toy, RigidBody, AT_REST);
  }
}

export function fetchOnRequest(world: World): void {
  if (world.resource(Input).justPressed(Fetch)) fetchCompanions(world);
}

export function rescueTheFallen(world: World): void {
  for (const body of world.query(Moved)) {
    if (world.columns(Transform).position[body * 3 + 1] < ABYSS) rescue(world, body);
  }
}

function rescue(world: World, body: Entity): void {
  const visitor = visitorOf(world);
  if (body === visitor) goTo(world, exhibitOf(world, visitor));
  else if (world.has(body, Companion)) fetchCompanions(world);
  else if (world.has(body, Home)) sendHome(world, body);
}

export function sendCompanionsHome(world: World): void {
  for (const toy of world.query(Companions)) sendHome(world, toy);
}

function sendHome(world: World, body: Entity): void {
  teleport(world, body, { ...world.get(body, Home), rotation: [0, 0, 0, 1], scale: [1, 1, 1] });
  world.set(body, Traveler, { scale: 1, gravity: null });
  world.set(body, RigidBody, AT_REST);
}
