// Whether the governor, on the real clock, brings a scene down to half of its frame time and keeps it there.
import { governorPlugin, qualityOf, Screen } from 'transom-engine';
import { transom } from '../engines/transom.mjs';
import { ms, row } from '../row.mjs';
import { figures } from '../scenes/figures.mjs';
import { median } from '../timing.mjs';

/** Each lasts for both, as the governor needs six frames to judge by however slow they are. */
const SPELLS = { ungoverned: { seconds: 1, frames: 9 }, settling: { seconds: 4, frames: 40 }, watched: { seconds: 15, frames: 9 } };
/** What the governor itself lets pass. */
const SLACK = 1.1;

export async function* governor(options) {
  const device = await options.device();
  const { app, frame, dispose } = await transom(device, figures(options.isSmall ? 1 : 32), { ...options, crossesPortals: true });

  /** Sizes the screen as a page would, and returns each frame's time. */
  async function play({ seconds, frames }) {
    const times = [];
    for (const end = performance.now() + 1000 * seconds; performance.now() < end || times.length < frames; ) {
      const start = performance.now();
      const { resolution } = qualityOf(app.world);
      app.world.configure(Screen, {
        width: Math.round(resolution * options.size.width),
        height: Math.round(resolution * options.size.height),
      });
      frame();
      await device.queue.onSubmittedWorkDone();
      times.push(performance.now() - start);
    }
    return times;
  }

  const ungoverned = median(await play(SPELLS.ungoverned));
  const targetMs = ungoverned / 2;
  await app.addPlugins(governorPlugin({ targetMs }));
  const compiled = countPipelines(device);
  await play(SPELLS.settling);
  const times = await play(SPELLS.watched);
  const late = times.filter((time) => time > SLACK * targetMs).length / times.length;
  const from = `${ms(median(times))} / ${ms(targetMs)}, from ${ms(ungoverned)}; ${(100 * late).toFixed(1)}% of frames late`;
  yield row('Governed frame time against its target', median(times) / targetMs, 'x', { atMost: SLACK }, from);
  yield row('Pipelines compiled meanwhile', compiled(), '', { atMost: 0 }, `ending at ${JSON.stringify(qualityOf(app.world))}`);
  dispose();
}

/** Returns a function that stops counting, and says how many there were. */
function countPipelines(device) {
  const names = ['createRenderPipeline', 'createRenderPipelineAsync'];
  let count = 0;
  for (const name of names) {
    const create = device[name].bind(device);
    device[name] = (descriptor) => {
      count++;
      return create(descriptor);
    };
  }
  return () => {
    for (const name of names) delete device[name];
    return count;
  };
}
