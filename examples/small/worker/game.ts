// Nothing here knows which thread it is on.
import {
  Aperture,
  type App,
  Collider,
  Crossed,
  FirstPerson,
  Interior,
  Material,
  Mesh,
  Page,
  PointLight,
  PortalLink,
  physicsPlugin,
  pitch,
  RigidBody,
  Rim,
  rimPlugin,
  Transform,
  Traveler,
  Update,
} from 'transom-engine';
import { Fell } from './messages.ts';

export default async function fallingBox(app: App): Promise<void> {
  const { world } = await app.addPlugins(physicsPlugin, rimPlugin);
  world.spawn(Interior({ size: [7, 3.2, 7], walls: '#c8b8a8', floor: '#504848' }));
  world.spawn(PointLight({ intensity: 12, range: 9 }), Transform({ position: [2, 2, 1.5] }));
  const hole = [Aperture({ width: 1.8, height: 1.8, shape: 'ellipse' }), Rim];
  const ceiling = world.spawn(hole, Transform({ position: [0, 3.2, 0], rotation: pitch(Math.PI / 2) }));
  world.spawn(hole, Transform({ rotation: pitch(-Math.PI / 2) }), PortalLink({ to: ceiling }));
  const falling = RigidBody({ damping: 3 });
  const box = world.spawn(
    Mesh({ size: [0.6, 0.6, 0.6] }),
    Material({ color: '#e05038' }),
    Collider,
    falling,
    Traveler,
    Transform({ position: [0, 0.8, 0], rotation: pitch(0.5) }),
  );
  world.spawn(FirstPerson, Traveler, Transform({ position: [0.2, 0, 3.4] }));

  let times = 0;
  app.addSystems(Update, function tellPage() {
    for (const { traveler } of world.read(Crossed)) if (traveler === box) world.resource(Page).send(Fell, { times: ++times });
  });
}
