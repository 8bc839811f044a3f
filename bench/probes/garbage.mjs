// Samples what is allocated while a player walks round the looped corridor, looking from side to side, as some of its boxes bob.
import { Session } from 'node:inspector/promises';
import * as T from 'transom-engine';
import { headless } from '../engines/headless.mjs';
import { populate } from '../engines/transom.mjs';
import { bob } from '../scenes/bob.mjs';
import { corridor } from '../scenes/corridor.mjs';

const [VIEWS, MOVERS, WARM_UP_FRAMES, FRAMES] = process.argv.slice(2).map(Number);
const SAMPLING = { samplingInterval: 256, includeObjectsCollectedByMinorGC: true, includeObjectsCollectedByMajorGC: true };

const app = await headless(VIEWS);
const { world } = app;
const input = world.resource(T.Input);
populate(world, corridor(VIEWS), true);
world.add(world.query(T.query(T.Camera)).first, T.FirstPerson({ eyeHeight: 0.1 }), T.Traveler);
input.press('KeyW');
app.addSystems(T.FixedUpdate, bob(world.query(T.query(T.Mesh)).entities.slice(0, MOVERS)));
let crossings = 0;
app.addSystems(T.Update, () => {
  crossings += world.read(T.Crossed).length;
});

function play(frames) {
  for (let frame = 0; frame < frames; frame++) {
    input.move('MouseX', (frame + 15) % 60 < 30 ? 2 : -2);
    app.update();
  }
}

/** Adds up bytes a frame by function. What a built-in allocates counts as its caller's. */
function tally({ callFrame, selfSize, children }, caller, sources) {
  const name = callFrame.url ? callFrame.functionName || '(anonymous)' : caller;
  sources.set(name, (sources.get(name) ?? 0) + selfSize / FRAMES);
  // The profiler's own allocations are not the frame's.
  if (!callFrame.url.startsWith('node:inspector')) for (const child of children) tally(child, name, sources);
  return sources;
}

play(WARM_UP_FRAMES);
crossings = 0;
const session = new Session();
session.connect();
await session.post('HeapProfiler.startSampling', SAMPLING);
play(FRAMES);
const { profile } = await session.post('HeapProfiler.stopSampling');
const sources = [...tally(profile.head, '(root)', new Map())].sort((a, b) => b[1] - a[1]);
console.log(JSON.stringify({ views: world.resource(T.Stats).views, crossings, sources }));
