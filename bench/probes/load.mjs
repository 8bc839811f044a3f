// Loads rings of rooms from their text, turn about, and draws the first frame of each.
import { Camera, InRoom, loadLevel } from 'transom-engine';
import { headless } from '../engines/headless.mjs';
import { suite } from '../scenes/suite.mjs';
import { median } from '../timing.mjs';

const ROUNDS = 5;

function heapInUse() {
  globalThis.gc();
  return process.memoryUsage().heapUsed;
}

async function load(text) {
  const app = await headless(4);
  app.update();
  const heapBefore = heapInUse();
  const start = process.cpuUsage();
  const { named } = loadLevel(app.world, text);
  app.world.spawn(InRoom(named.get('room 0')), Camera);
  app.update();
  const { user, system } = process.cpuUsage(start);
  return { time: (user + system) / 1000, heap: heapInUse() - heapBefore, entities: app.world.entityCount };
}

const texts = process.argv.slice(2).map((rooms) => JSON.stringify(suite(Number(rooms))));
const loads = texts.map(() => []);
// Untimed, since the cost of compiling the engine would flatter the ratio.
await load(texts[0]);
for (let round = 0; round < ROUNDS; round++) for (const [i, text] of texts.entries()) loads[i].push(await load(text));
const medians = (runs) => Object.fromEntries(Object.keys(runs[0]).map((key) => [key, median(runs.map((run) => run[key]))]));
console.log(JSON.stringify(loads.map(medians)));
