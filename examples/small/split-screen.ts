// Split screen: two cameras in two rooms of one world, each seeing the other's player through the door.
import {
  Aperture,
  type App,
  Camera,
  ChildOf,
  type Color,
  type Entity,
  FirstPerson,
  InRoom,
  Interior,
  Material,
  Mesh,
  PointLight,
  PortalLink,
  Room,
  Transform,
  Traveler,
  type World,
  yaw,
} from 'transom-engine';

export default function splitScreen({ world }: App): void {
  const [west, east] = (['#e8b878', '#78b8c8'] as const).map((walls) => world.spawn(Room, Interior({ size: [6, 3, 6], walls })));
  for (const room of [west, east])
    world.spawn(InRoom(room), PointLight({ intensity: 8, range: 7 }), Transform({ position: [-1, 2.2, -1.5] }));
  const door = [Aperture({ width: 2, height: 2.4 }), Transform({ position: [0, 1.2, -3] })];
  world.spawn(InRoom(west), door, PortalLink({ to: world.spawn(InRoom(east), door) }));

  // A viewport is left, top, width and height, as shares of the screen. The cameras share one budget of views.
  const walker = world.spawn(
    InRoom(west),
    FirstPerson,
    Camera({ viewport: [0, 0, 0.5, 1] }),
    Traveler,
    Transform({ position: [0.5, 0, -0.5] }),
  );
  dress(world, walker, '#d04030');
  const watcher = world.spawn(InRoom(east), Transform({ position: [0.6, 0, -0.8], rotation: yaw(0.25) }));
  world.spawn(ChildOf(watcher), Camera({ viewport: [0.5, 0, 0.5, 1] }), Transform({ position: [0, 1.6, 0] }));
  dress(world, watcher, '#3050c0');
}

function dress(world: World, player: Entity, color: Color): void {
  world.spawn(ChildOf(player), Mesh({ size: [0.5, 1.3, 0.3] }), Material({ color }), Transform({ position: [0, 0.65, 0.1] }));
  // A camera does not see the head that it is inside.
  world.spawn(ChildOf(player), Mesh({ shape: 'sphere', radius: 0.22 }), Material({ color }), Transform({ position: [0, 1.6, 0] }));
}
