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
  type Vec3,
  type World,
} from 'transom-engine';
import { Companion, Home } from '../kit/toys.ts';
import { exhibitOf, goTo, poseOf, visitorOf } from './visitor.ts';

export const Fetch = action('Fetch', ['KeyR', 'PadNorth']);

const Companions = query(Companion);
const LooseThings = query(Home);
const Moved = query(Traveler, RigidBody, changed(Transform));
const AT_REST = { velocity: [0, 0, 0], angularVelocity: [0, 0, 0] } as const;
/** In the visitor's own metres: how far off a toy is put, the least that will do, and the gap left to whatever is beyond it. */
const [FURTHEST, NEAREST, GAP] = [2.4, 1, 0.3];
/** Slimmer than the visitor, so that it starts clear of any wall that they stand against. */
const PROBE = 0.28;
/** From straight ahead round to behind, and back along the other side. */
const TURNS = [0, 1, -1, 2, -2, 3, -3, 4].map((eighths) => (eighths * Math.PI) / 4);
/** No floor is lower than this. */
const ABYSS = -12;

export function fetchCompanions(world: World): void {
  const waiting = [...world.query(Companions)];
  while (waiting.length > 0) fetch(world, waiting.pop() as Entity, waiting);
}

/** The toy takes the visitor's size and gravity. It may be put where one of those `toFollow` now is. */
function fetch(world: World, toy: Entity, toFollow: Entity[] = []): void {
  const visitor = visitorOf(world);
  const { scale, gravity } = world.get(visitor, Traveler);
  const place = clearSpot(world, world.get(toy, Companion).right, [visitor, toy, ...toFollow]);
  if (world.target(visitor, Holding) === toy) world.remove(visitor, Holding);
  teleport(world, toy, { ...place, rotation: poseOf(world, visitor).rotation, scale: [scale, scale, scale] });
  world.set(toy, Traveler, { scale, gravity });
  world.set(toy, RigidBody, AT_REST);
}

/** It is swept out from the visitor's head, and so is never in a wall or a doorway. With no space ahead it is to one side, or behind. */
function clearSpot(world: World, right: number, ignore: Entity[]): { room: Entity | null; position: Vec3 } {
  const visitor = visitorOf(world);
  const [{ room, origin }, pose] = [aimOf(world, visitor), poseOf(world, visitor)];
  const sweep = { room, origin, ignore, shape: { shape: 'sphere', radius: PROBE * pose.scale }, maxHops: 0 } as const;
  let [position, best]: [Vec3, number] = [[origin[0], origin[1], origin[2]], 0];
  for (const turn of TURNS) {
    const bearing = Math.atan2(right, FURTHEST) + Math.sign(right) * turn;
    const direction = pose.direction([0.92 * Math.sin(bearing), -0.39, -0.92 * Math.cos(bearing)]);
    const reach = castShape(world, { ...sweep, direction, maxDistance: (FURTHEST + GAP) * pose.scale }).distance - GAP * pose.scale;
    const along = (axis: number): number => origin[axis] + reach * direction[axis];
    if (reach > best) [position, best] = [[along(0), along(1), along(2)], reach];
    if (best >= NEAREST * pose.scale) break;
  }
  return { room, position };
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
  else if (world.has(body, Companion)) fetch(world, body);
  else if (world.has(body, Home)) sendHome(world, body);
}

/** The puzzle's plank too, wherever it has been left. */
export function sendAllHome(world: World): void {
  for (const thing of world.query(LooseThings)) sendHome(world, thing);
}

function sendHome(world: World, body: Entity): void {
  teleport(world, body, { ...world.get(body, Home), rotation: [0, 0, 0, 1], scale: [1, 1, 1] });
  world.set(body, Traveler, { scale: 1, gravity: null });
  world.set(body, RigidBody, AT_REST);
}
