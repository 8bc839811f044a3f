// A headless run: with no page and no GPU, a ball falls from floor to ceiling for three seconds, and each crossing is printed.
import {
  Aperture,
  App,
  Collider,
  Crossed,
  corePlugins,
  Mesh,
  PortalLink,
  physicsPlugin,
  pitch,
  RigidBody,
  Time,
  Transform,
  Traveler,
  Update,
  type World,
} from 'transom-engine';

function printCrossings(world: World): void {
  for (const { traveler } of world.read(Crossed)) {
    const speed = Math.hypot(...world.get(traveler, RigidBody).velocity);
    console.log(`${world.resource(Time).elapsed.toFixed(2)} s: through the floor at ${speed.toFixed(1)} m/s`);
  }
}

const app = await new App().addPlugins(corePlugins, physicsPlugin);
const { world } = app.addSystems(Update, printCrossings);

const hole = Aperture({ width: 2, height: 2 });
const ceiling = world.spawn(hole, Transform({ position: [0, 6, 0], rotation: pitch(Math.PI / 2) }));
world.spawn(hole, Transform({ rotation: pitch(-Math.PI / 2) }), PortalLink({ to: ceiling }));
world.spawn(Mesh({ shape: 'sphere', radius: 0.2 }), Collider, RigidBody, Traveler, Transform({ position: [0, 3, 0] }));

// With no argument, a frame is exactly one fixed step, so every run is the same.
for (let step = 0; step < 180; step++) app.update();
app.dispose();
