import { Carrier, Holding, HoldLost } from '../../components/character.ts';
import { HoldMemory, type Note } from '../../components/memory.ts';
import { Puppet } from '../../components/net.ts';
import { Crossed, Traveler } from '../../components/portal.ts';
import { GlobalTransform } from '../../components/transform.ts';
import { Dormant } from '../../engine/ecs/dormant.ts';
import type { Entity } from '../../engine/ecs/entity.ts';
import { query, without } from '../../engine/ecs/query.ts';
import { resource } from '../../engine/ecs/resource.ts';
import type { World } from '../../engine/ecs/world.ts';
import type { Similarity } from '../../engine/math/similarity.ts';
import { catchUp } from '../physics/catch-up.ts';
import { endOfRoute, followCrossing, type Route, throughRoute } from '../physics/route.ts';
import { Simulation } from '../physics/simulation.ts';
import { Openings } from '../portals/openings.ts';
import { rootOf } from '../transform/hierarchy.ts';

/** What `Holding` does not say. */
export interface Hold {
  readonly carrier: Entity;
  readonly body: Entity;
  /** From the carrier's room to the body's. */
  route: Route;
  /** The body's rotation, as the head sees it. */
  readonly grip: Float64Array;
  /** Seconds since the carrier last saw the body. */
  unseenFor: number;
}

export const Holds = resource('Holds', () => new Map<Entity, Hold>());
export const Holders = query(Holding, without(Puppet));
const Reminded = query(HoldMemory);

/** By carrier, each with a route that is whole and up to date. */
export function currentHolds(world: World): Map<Entity, Hold> {
  catchUp(world);
  world.run(followHolds);
  return world.resource(Holds);
}

export function noteHolds(world: World, note: Note): void {
  if (world.resource(Holds).size === 0) return;
  for (const { carrier, route, grip } of currentHolds(world).values()) {
    note(carrier, HoldMemory, { route: route.map(({ entry, exit }) => ({ entry, exit })), grip: [grip[0], grip[1], grip[2], grip[3]] });
  }
}

export function loseHold(world: World, { carrier, body }: Hold): void {
  world.resource(Holds).delete(carrier);
  world.remove(carrier, Holding);
  world.send(HoldLost, { carrier, body });
}

export function mapAlong(world: World, route: Route): Similarity {
  return throughRoute(world.resource(Openings), route, 'simulated');
}

/** The `Traveler.scale` of the carrier, or of what it is part of. */
export function scaleOf(world: World, carrier: Entity): number {
  const root = rootOf(world, carrier);
  return world.has(root, Traveler) ? world.columns(Traveler).scale[root] : 1;
}

function followHolds(world: World): void {
  const holds = world.resource(Holds);
  const crossings = world.read(Crossed);
  for (const [carrier, hold] of holds) {
    const isOver = world.target(carrier, Holding) !== hold.body || world.has(carrier, Dormant);
    if (isOver) holds.delete(carrier);
    else for (const crossed of crossings) hold.route = followCrossing(hold.route, rootOf(world, carrier), hold.body, crossed);
  }
  for (const carrier of world.query(Reminded)) remind(world, carrier);
  for (const hold of holds.values()) if (!canGoOn(world, hold)) loseHold(world, hold);
  for (const carrier of world.query(Holders)) if (!holds.has(carrier)) world.remove(carrier, Holding);
}

function remind(world: World, carrier: Entity): void {
  const { route, grip } = world.get(carrier, HoldMemory);
  const body = world.target(carrier, Holding);
  if (body) world.resource(Holds).set(carrier, { carrier, body, route: route as Route, grip: Float64Array.from(grip), unseenFor: 0 });
  world.remove(carrier, HoldMemory);
}

function canGoOn(world: World, { carrier, body, route }: Hold): boolean {
  const { room } = world.columns(GlobalTransform);
  const isDynamic = world.resource(Simulation).bodies.get(body)?.build.isKinematic === false;
  return isDynamic && world.has(carrier, Carrier) && endOfRoute(world.resource(Openings), room[carrier], route) === room[body];
}
