import { Staged } from '../../components/level.ts';
import { Room } from '../../components/room.ts';
import { Dormant } from '../../engine/ecs/dormant.ts';
import { added, evenDormant, query, without } from '../../engine/ecs/query.ts';
import type { World } from '../../engine/ecs/world.ts';
import { Bonds } from './bonds.ts';
import { setAside } from './dormancy.ts';
import { occupantsOf } from './occupants.ts';
import { roomsInRange } from './range.ts';
import { Residence, Residences } from './residences.ts';

const NewRooms = query(added(Room), without(Staged), evenDormant);

/** A room that is spawned in range is resident at once, as it would be with no streaming. Any other starts released. */
export function admitRooms(world: World): void {
  admit(world, true);
}

/** For a level whose files have not been loaded: each of its rooms waits until it is ready. */
export function admitUnloadedRooms(world: World): void {
  admit(world, false);
}

function admit(world: World, areLoaded: boolean): void {
  const residences = world.resource(Residences);
  world.run(forgetLostRooms);
  const found = world.query(NewRooms).entities;
  if (found.length === 0) return;
  const rooms = found.filter((room) => !residences.byRoom.has(room));
  if (rooms.length === 0) return;
  const wanted = areLoaded ? roomsInRange(world, new Bonds(world)) : undefined;
  for (const room of rooms) {
    const residence = new Residence(room, world.handle(room));
    residences.byRoom.set(room, residence);
    residences.put(residence, wanted?.has(room) && !world.has(room, Dormant) ? 'resident' : 'released');
  }
  setAside(
    world,
    rooms.flatMap((room) => (residences.isResident(room) ? [] : occupantsOf(world, room))),
  );
}

function forgetLostRooms(world: World): void {
  const residences = world.resource(Residences);
  for (const room of world.removed(Room)) {
    const residence = residences.byRoom.get(room);
    if (!residence || (residence.handle.entity && world.has(room, Room))) continue;
    residence.loading?.abort();
    residences.put(residence, 'released');
    residences.byRoom.delete(room);
  }
}
