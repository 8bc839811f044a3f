// What saves, staged changes and streaming cost, with no GPU. Run `npm run build` first.
import * as T from 'transom-engine';

const BOXES = 47;
const ENTITIES_IN_A_ROOM = BOXES + 3;
const RUNS = 7;
const FRAMES = 20_000;

/** A ring of rooms, each of two doors and some boxes with colliders. */
function ring(rooms, boxes) {
  const door = (name, room, z) => ({ name, InRoom: room, Transform: { position: [0, 1, z] }, Aperture: {} });
  const box = (room, i) => ({
    InRoom: room,
    Transform: { position: [i % 7, 0, Math.floor(i / 7)] },
    Mesh: { size: [0.5, 0.5, 0.5] },
    Material: { color: '#c08040' },
    Collider: {},
  });
  const entities = Array.from({ length: rooms }, (_, i) => [
    { name: `room ${i}`, Room: {} },
    door(`back ${i}`, `room ${i}`, 9),
    { ...door(`on ${i}`, `room ${i}`, -9), PortalLink: { to: `back ${(i + 1) % rooms}` } },
    ...Array.from({ length: boxes }, (_, place) => box(`room ${i}`, place)),
  ]);
  return { format: 1, entities: entities.flat() };
}

/** The process's own time, so that other work on the machine does not count. */
async function milliseconds(work) {
  const start = process.cpuUsage();
  await work();
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1000;
}

const median = (times) => times.toSorted((a, b) => a - b)[times.length >> 1];

async function saveAndCommit() {
  const app = await new T.App().addPlugins(T.corePlugins, T.physicsPlugin);
  const level = ring(5000 / ENTITIES_IN_A_ROOM, BOXES);
  const times = { staging: [], commit: [], 'the frame after': [], saveWorld: [], levelText: [], restoreWorld: [] };
  async function timed(name, work) {
    let result;
    times[name].push(await milliseconds(async () => (result = await work())));
    return result;
  }
  for (let run = 0; run < RUNS; run++) {
    const change = await timed('staging', () => T.stageLevel(app, level));
    const loaded = await timed('commit', () => change.commit());
    await timed('the frame after', () => app.update());
    const save = await timed('saveWorld', () => T.saveWorld(app.world));
    const text = await timed('levelText', () => T.levelText(save));
    await timed('restoreWorld', () => T.restoreWorld(app, text));
    T.unloadLevel(app.world, loaded);
    app.update();
  }
  app.dispose();
  for (const [name, each] of Object.entries(times)) console.log(`5,000 entities, ${name}: ${median(each).toFixed(0)} ms`);
}

async function stillFrame(rooms) {
  const app = await new T.App().addPlugins(T.corePlugins, T.physicsPlugin, T.streamingPlugin);
  const { named } = T.loadLevel(app.world, ring(rooms, 7));
  app.world.spawn(T.InRoom(named.get('room 0')), T.Camera);
  await T.untilLoaded(app);
  const play = () => Array.from({ length: FRAMES }, () => app.update());
  const times = [];
  for (let run = 0; run < RUNS; run++) times.push(await milliseconds(play));
  app.dispose();
  console.log(`${rooms} streamed rooms, a still frame: ${((1000 * median(times)) / FRAMES).toFixed(0)} µs`);
}

await saveAndCommit();
for (const rooms of [10, 1000]) await stillFrame(rooms);
