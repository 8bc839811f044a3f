// Samples what is allocated while a character walks round in a circle on a floor.
import * as T from 'transom-engine';
import { allocations } from '../allocations.mjs';

const [WARM_UP_STEPS, STEPS] = process.argv.slice(2).map(Number);
/** Steps to a lap. */
const LAP = 240;

const app = await new T.App().addPlugins(T.corePlugins, T.physicsPlugin);
const { world } = app;
world.spawn(T.Transform({ position: [0, -0.5, 0] }), T.Mesh({ size: [40, 1, 40] }), T.Collider);
const walker = world.spawn(T.Character);

function play(steps) {
  const { velocity } = world.columns(T.Steering);
  for (let step = 0; step < steps; step++) {
    velocity[walker * 3] = 3 * Math.cos((2 * Math.PI * step) / LAP);
    velocity[walker * 3 + 2] = 3 * Math.sin((2 * Math.PI * step) / LAP);
    world.markChanged(walker, T.Steering);
    app.update();
  }
}

play(WARM_UP_STEPS);
const sources = await allocations(play, STEPS);
const speed = Math.hypot(...world.get(walker, T.RigidBody).velocity);
console.log(JSON.stringify({ isGrounded: world.get(walker, T.Footing).isGrounded, speed, sources }));
