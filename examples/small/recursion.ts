// Recursion: one short room is linked to itself, so that it has no end and you can see your own back.
import {
  Aperture,
  type App,
  ChildOf,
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
  ViewBudget,
  yaw,
} from 'transom-engine';

export default function recursion({ world }: App): void {
  // Fog hides where the budget runs out, as an aperture with no view shows the background.
  const haze = Room({ background: '#1c1830', ambient: '#686080', fog: { color: '#1c1830', density: 0.04 } });
  const room = world.spawn(haze, Interior({ size: [4, 3, 5], walls: '#b8a8d8', floor: '#584878' }));
  world.configure(ViewBudget, { maxDepth: 24 });
  world.spawn(InRoom(room), PointLight({ color: '#ffd0a0', intensity: 6, range: 5 }), Transform({ position: [0, 2.5, 0] }));

  const arch = Aperture({ width: 2.6, height: 2.6 });
  const back = world.spawn(InRoom(room), arch, Transform({ position: [0, 1.3, 2.5], rotation: yaw(Math.PI) }));
  world.spawn(InRoom(room), arch, Transform({ position: [0, 1.3, -2.5] }), PortalLink({ to: back }));

  const player = world.spawn(InRoom(room), FirstPerson, Traveler, Transform({ position: [0.5, 0, 1] }));
  world.spawn(
    ChildOf(player),
    Mesh({ shape: 'sphere', radius: 0.3 }),
    Material({ color: '#ff7050' }),
    Transform({ position: [0, 0.6, 0.2] }),
  );
}
