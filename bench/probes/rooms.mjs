// Races a ring of many rooms against one of few, as a camera sways in the first room and ten boxes bob there.
import * as T from 'transom-engine';
import { headless } from '../engines/headless.mjs';
import { suite } from '../scenes/suite.mjs';
import { race } from '../timing.mjs';

const VIEWS = 4;
/** One frame is too short to time. */
const FRAMES_A_TURN = 20;

async function ring(rooms) {
  const app = await headless(VIEWS);
  const { world } = app;
  const { entities, named } = T.loadLevel(world, JSON.stringify(suite(rooms)));
  const camera = world.spawn(T.InRoom(named.get('room 0')), T.Camera, T.Traveler, T.Transform({ position: [0, 1.5, 3] }));
  const movers = [camera, ...entities.filter((entity) => world.has(entity, T.Mesh)).slice(0, 10)];
  app.addSystems(T.FixedUpdate, () => {
    for (const entity of movers) {
      world.columns(T.Transform).position[entity * 3 + 1] += 0.002 * Math.cos(world.resource(T.Time).elapsed);
      world.markChanged(entity, T.Transform);
    }
  });
  const frame = () => {
    for (let i = 0; i < FRAMES_A_TURN; i++) app.update();
  };
  return { world, frame };
}

const rings = [];
for (const rooms of process.argv.slice(2)) rings.push(await ring(Number(rooms)));
const times = await race(rings);
const results = rings.map(({ world }, i) => {
  const { views, drawCalls, instances } = world.resource(T.Stats);
  return { entities: world.entityCount, time: times[i].cpu / FRAMES_A_TURN, inSight: { views, drawCalls, instances } };
});
console.log(JSON.stringify(results));
