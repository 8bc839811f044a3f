import { vec3d } from 'wgpu-matrix';
import { Camera } from '../../components/camera.ts';
import { Holding, Steering } from '../../components/character.ts';
import { FirstPerson } from '../../components/first-person.ts';
import { Input } from '../../components/input.ts';
import { GlobalTransform } from '../../components/transform.ts';
import { GhostUsers, Switch, WiringActions } from '../../components/wiring.ts';
import type { Entity } from '../../engine/ecs/entity.ts';
import { query } from '../../engine/ecs/query.ts';
import type { World } from '../../engine/ecs/world.ts';
import { locateHead } from '../characters/aim.ts';
import { mapAlong, scaleOf } from '../characters/holds.ts';
import { castRay } from '../physics/queries/cast-ray.ts';
import { follow, readLine } from '../physics/queries/follow.ts';
import { type Cast, exitForMatter } from '../physics/queries/query.ts';
import { Rapier } from '../physics/rapier.ts';
import { isBarred } from '../portals/journey.ts';
import { rootOf } from '../transform/hierarchy.ts';
import { propagateTransforms } from '../transform/propagate-transforms.ts';
import { spanInside } from './box.ts';
import { bulkOf } from './bulk.ts';
import { activate } from './wires.ts';

/** The user's metres by which a look may miss. It also lets a switch be sunk flush with its wall. */
const SLACK = 0.05;
/** The longest that a ray may be. */
const FURTHEST = 1e6;

const Players = query(FirstPerson);
const Steered = query(Steering);
const Switches = query(Switch);

/** The switch that an entity is looking at and can reach, for a prompt or a highlight. Without physics, walls do not hide one. */
export function switchInReach(world: World, user: Entity): Entity | null {
  world.run(propagateTransforms);
  const switches = world.query(Switches).entities;
  const { reach } = world.columns(Switch);
  const longest = switches.reduce((most, one) => Math.max(most, reach[one]), 0);
  if (longest === 0) return null;
  const { cast, metre } = look(world, user, longest);
  let [gone, scale] = [0, metre];
  for (const [i, { room, from, to }] of cast.segments.entries()) {
    const length = vec3d.distance(from, to) / scale;
    const sightings = switches
      .filter((one) => (world.columns(GlobalTransform).room[one] || null) === room)
      .flatMap((one) =>
        bulkOf(world, one).map((box) => ({ one, away: gone + length * (spanInside(box, from, to, () => SLACK * scale)?.[0] ?? NaN) })),
      )
      .filter(({ one, away }) => away + SLACK <= reach[one]);
    if (sightings.length > 0) return sightings.reduce((nearest, next) => (next.away < nearest.away ? next : nearest)).one;
    if (isBarred(world, rootOf(world, user), cast.hops[i]?.entry)) break;
    gone += length;
    scale *= mapAlong(world, cast.hops.slice(i, i + 1)).scale;
  }
  return null;
}

/** `metre` is one of the user's, in the room where its head is. */
function look(world: World, user: Entity, reach: number): { cast: Cast; metre: number } {
  const { room, pose } = locateHead(world, user);
  const metre = scaleOf(world, user) * pose.scale;
  const ray = {
    room: room || null,
    origin: pose.position,
    direction: pose.direction([0, 0, -1]),
    maxDistance: Math.min(reach * metre, FURTHEST),
    ignore: [rootOf(world, user), world.target(user, Holding) ?? user],
  };
  const hasWalls = world.hasResource(Rapier);
  return { cast: hasWalls ? castRay(world, ray) : follow(world, readLine(world, 'look', ray), exitForMatter, () => undefined), metre };
}

export function wishToUse(world: World): void {
  if (!world.resource(Input).justPressed(WiringActions.Use)) return;
  for (const player of world.query(Players)) if (world.columns(Camera).active[player]) pressUse(world, player);
}

/** With no switch in reach, the press is left to whatever shares its key. */
export function pressUse(world: World, player: Entity): void {
  if (!switchInReach(world, player)) return;
  if (world.has(player, Steering)) world.set(player, Steering, { use: true });
  else world.resource(GhostUsers).add(player);
}

export function useSwitches(world: World): void {
  const { use } = world.columns(Steering);
  const ghosts = world.resource(GhostUsers);
  for (const user of world.query(Steered)) {
    if (!use[user]) continue;
    world.set(user, Steering, { use: false });
    useSwitch(world, user);
  }
  for (const ghost of ghosts) if (ghosts.delete(ghost)) useSwitch(world, ghost);
}

function useSwitch(world: World, user: Entity): void {
  const found = world.has(user, GlobalTransform) && switchInReach(world, user);
  if (found) activate(world, found, user);
}
