// Loads rings of rooms from their text, turn about, and draws the first frame of each.
import { Camera, InRoom, loadLevel } from 'transom-engine';
import { headless } from '../engines/headless.mjs';
import { ENTITIES_A_ROOM, suite } from '../scenes/suite.mjs';
import { median } from '../timing.mjs';

const ROUNDS = 3;

/** The warm-up's worlds. Collecting them all would throw away optimised code, and the next load would pay for it. */
const kept = [];

function memoryInUse() {
  // The second waits for the first's sweeping, which would be timed with the next load.
  globalThis.gc();
  globalThis.gc();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}

async function load({ rooms, text }, isWarmUp = false) {
  const memoryBefore = memoryInUse();
  // A world that only just holds the level, since columns that are reserved and never touched would be counted.
  const app = await headless(4, { maxEntities: rooms * ENTITIES_A_ROOM + 1 });
  const start = process.cpuUsage();
  const { named } = loadLevel(app.world, text);
  app.world.spawn(InRoom(named.get('room 0')), Camera);
  app.update();
  const { user, system } = process.cpuUsage(start);
  if (isWarmUp) kept.push(app);
  return { time: (user + system) / 1000, memory: memoryInUse() - memoryBefore, entities: app.world.entityCount };
}

const levels = process.argv.slice(2).map((rooms) => ({ rooms: Number(rooms), text: JSON.stringify(suite(Number(rooms))) }));
const loads = levels.map(() => []);
// Untimed, since the cost of compiling the engine would flatter the ratio.
for (let round = 0; round < ROUNDS; round++) await load(levels.at(-1), true);
for (let round = 0; round < ROUNDS; round++) for (const [i, level] of levels.entries()) loads[i].push(await load(level));
const medians = (runs) => Object.fromEntries(Object.keys(runs[0]).map((key) => [key, median(runs.map((run) => run[key]))]));
console.log(JSON.stringify(loads.map(medians)));
