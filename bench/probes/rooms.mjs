// Races a ring of many rooms against one of few, as a camera and ten boxes bob in the first room.
import * as T from 'transom-engine';
import { headless } from '../engines/headless.mjs';
import { bob } from '../scenes/bob.mjs';
import { suite } from '../scenes/suite.mjs';
import { race } from '../timing.mjs';

const VIEWS = 4;
/** A race's own warm-up is too short for the optimiser to get to what runs once a frame. */
const WARM_UP_FRAMES = 3000;

async function ring(rooms) {
  const app = await headless(VIEWS);
  const { world } = app;
  const { entities, named } = T.loadLevel(world, JSON.stringify(suite(rooms)));
  const camera = world.spawn(T.InRoom(named.get('room 0')), T.Camera, T.Traveler, T.Transform({ position: [0, 1.5, 3] }));
  const movers = [camera, ...entities.filter((entity) => world.has(entity, T.Mesh)).slice(0, 10)];
  app.addSystems(T.FixedUpdate, bob(movers));
  return { world, frame: () => app.update() };
}

const rings = [];
for (const rooms of process.argv.slice(2)) rings.push(await ring(Number(rooms)));
for (let i = 0; i < WARM_UP_FRAMES; i++) for (const { frame } of rings) frame();
const times = await race(rings);
const results = rings.map(({ world }, i) => {
  const { views, drawCalls, instances } = world.resource(T.Stats);
  return { entities: world.entityCount, time: times[i].cpu, inSight: { views, drawCalls, instances } };
});
console.log(JSON.stringify(results));
