import { Aperture, Crossed, PortalClosed, PortalLink, PortalMoved, PortalOpened, PortalRelinked } from '../../components/portal.ts';
import { Room } from '../../components/room.ts';
import { DrawnTransform } from '../../components/transform.ts';
import { Time } from '../../engine/app/time.ts';
import type { Entity } from '../../engine/ecs/entity.ts';
import { changed, query } from '../../engine/ecs/query.ts';
import type { World } from '../../engine/ecs/world.ts';
import { Chambers } from './chambers.ts';
import { Crossings } from './nozzle.ts';
import { LANES, ROOM } from './pool.ts';
import { Seeing } from './sight.ts';
import { type SwarmIndex, Swarms } from './swarm.ts';

const EditedRooms = query(changed(Room));
const EditedApertures = query(Aperture, changed(Aperture, PortalLink));
const MovedApertures = query(Aperture, changed(DrawnTransform));

/** Notes what has happened to rooms and portals, for the swarms that will sleep through it. */
export function trackSurroundings(world: World): void {
  const { frames, elapsed, delta } = world.resource(Time);
  const { changedAt } = world.resource(Chambers);
  const sight = world.resource(Seeing);
  world.resource(Swarms).frameStart = elapsed - delta;
  for (const aperture of world.removed(Aperture)) changedAt.delete(aperture);
  for (const { aperture } of world.read(PortalOpened)) noteRerouted(world, aperture);
  for (const { aperture } of world.read(PortalRelinked)) noteRerouted(world, aperture);
  for (const { aperture, jumped } of world.read(PortalMoved)) if (jumped) noteRerouted(world, aperture);
  for (const aperture of world.query(MovedApertures)) sight.stirredIn.set(world.columns(DrawnTransform).room[aperture], frames);
  const editedRooms = world.query(EditedRooms).length;
  if (editedRooms > 0) sight.strongestGravity = null;
  if (editedRooms + world.query(EditedApertures).length + world.read(PortalClosed).length > 0) sight.rebuiltIn = frames;
}

export function countCrossings(world: World): void {
  const crossings = world.resource(Crossings);
  if (crossings.size > 0) crossings.clear();
  for (const { traveler } of world.read(Crossed)) crossings.set(traveler, (crossings.get(traveler) ?? 0) + 1);
}

function noteRerouted(world: World, aperture: Entity): void {
  world.resource(Chambers).changedAt.set(aperture, world.resource(Swarms).frameStart);
  world.resource(Seeing).rebuiltIn = world.resource(Time).frames;
}

/** Particles go with their room, whose id may be given to another. */
export function emptyLostRooms(world: World): void {
  const lost = world.removed(Room);
  if (lost.length === 0) return;
  for (const room of lost) world.resource(Chambers).byRoom.delete(room);
  removeFrom(world.resource(Swarms), new Set(lost));
}

function removeFrom(swarms: SwarmIndex, rooms: ReadonlySet<number>): void {
  for (const { pool } of swarms.all) {
    for (let at = (pool.count - 1) * LANES; at >= 0; at -= LANES) {
      if (!rooms.has(pool.data[at + ROOM])) continue;
      pool.remove(at);
      swarms.count--;
    }
  }
}
