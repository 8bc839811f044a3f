// Two rooms: the door of a closet opens on a hall, which is nowhere near it.
import { Aperture, type App, FirstPerson, InRoom, Interior, PointLight, PortalLink, Room, Transform, Traveler, yaw } from 'transom-engine';

export default function twoRooms({ world }: App): void {
  const closet = world.spawn(Room, Interior({ size: [3, 3, 5], walls: '#d9a066' }));
  world.spawn(InRoom(closet), PointLight({ intensity: 5, range: 5 }), Transform({ position: [0.6, 2.2, -1] }));
  const hall = world.spawn(Room({ ambient: '#707890' }), Interior({ size: [12, 7, 24], walls: '#6f9fc4', floor: '#3c4a5c' }));
  for (const z of [6, -2, -9]) world.spawn(InRoom(hall), PointLight({ intensity: 25, range: 12 }), Transform({ position: [0, 3, z] }));

  // An aperture faces +Z, and may lie flush on a wall. One link serves both ways.
  const door = Aperture({ width: 1.2, height: 2.2 });
  const far = world.spawn(InRoom(hall), door, Transform({ position: [0, 1.1, 12], rotation: yaw(Math.PI) }));
  world.spawn(InRoom(closet), door, Transform({ position: [0, 1.1, -2.5] }), PortalLink({ to: far }));

  world.spawn(InRoom(closet), FirstPerson, Traveler, Transform({ position: [0.15, 0, -0.6] }));
}
