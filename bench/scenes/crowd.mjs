// A ring of rooms for a crowd to walk round, and the game that a server runs on it.
import { Name, query, Room, teleport, Update } from 'transom-engine';
import { PlayerSpawned } from 'transom-engine/net';

export const ROOMS = 16;

const Rooms = query(Room, Name);

/** Each room has two doors and a crate. One in twenty of those out of interest has a fan that never rests. */
function ring(prefix, count, hasFans) {
  const door = { Aperture: { width: 7, height: 2.5 } };
  const solid = { Mesh: { size: [0.4, 0.4, 0.4] }, Collider: {} };
  return Array.from({ length: count }, (_, i) => {
    const InRoom = `${prefix} ${i}`;
    const fan = { InRoom, ...solid, Transform: { position: [0, 2.5, 0] }, RigidBody: { type: 'kinematic', angularVelocity: [0, 3, 0] } };
    return [
      { name: InRoom, Room: {}, Interior: { size: [8, 3, 12] } },
      { InRoom, ...door, Transform: { position: [0, 1.25, -6] }, PortalLink: { to: `${prefix} door ${(i + 1) % count}` } },
      { name: `${prefix} door ${i}`, InRoom, ...door, Transform: { position: [0, 1.25, 6], rotation: [0, 1, 0, 0] } },
      { InRoom, ...solid, Transform: { position: [3.6, 0.2, 0] }, RigidBody: {}, Traveler: {} },
      ...(hasFans && i % 20 === 0 ? [fan] : []),
    ];
  }).flat();
}

export function crowdLevel(farRooms) {
  const player = { InRoom: 'room 0', FirstPerson: {}, Character: {}, Carrier: {} };
  return { format: 1, entities: [...ring('room', ROOMS, false), player, ...ring('far', farRooms, true)] };
}

/** Deals the players out among the rooms, and tells the process that forked the server how much CPU time that has used. */
export default function crowd(app) {
  let count = 0;
  app.addSystems(Update, function deal(world) {
    for (const { player } of world.read(PlayerSpawned)) {
      const room = world.query(Rooms).entities.find((one) => world.get(one, Name).value === `room ${count % ROOMS}`);
      const lane = Math.floor(count / ROOMS) % 4;
      teleport(world, player, { room, position: [lane * 1.4 - 2.1, 0, ((count++ * 7) % 11) - 5] });
    }
  });
  const report = () => process.send(process.cpuUsage());
  process.on('message', report);
  app.onDispose(() => process.off('message', report));
}
