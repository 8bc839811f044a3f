import { Stats } from '../../../components/stats.ts';
import type { App } from '../../../engine/app/app.ts';
import { warnIfDepthWasCut } from '../budgets.ts';
import { loadGame } from '../load-game.ts';
import { readLevel } from '../read-level.ts';
import { printResult } from '../report.ts';
import { type DrawingOptions, stageLevel } from '../stage.ts';
import { withDevice } from '../with-device.ts';

interface BenchOptions extends DrawingOptions {
  readonly frames: number;
  readonly twin?: string;
}

const FIGURES = ['msPerFrame', 'cpuMsPerFrame', 'views', 'drawCalls', 'targetBytes'] as const;
type Figures = Record<(typeof FIGURES)[number], number>;

/** Warm-up ends at whichever comes first, so that a GPU gets hot and a software driver does not take minutes. */
const WARM_UP = { frames: 60, milliseconds: 1000 };

export async function bench(file: string, options: BenchOptions): Promise<void> {
  const levels = await Promise.all((options.twin ? [file, options.twin] : [file]).map(readLevel));
  const game = await loadGame(options.game);
  const [own, twin] = await withDevice(options.optionalFeatures, async (device) => {
    const apps: App[] = [];
    for (const level of levels) apps.push((await stageLevel(device, level, game, options)).app);
    await warmUp(device, apps);
    const samples = await measure(device, apps, options.frames);
    for (const app of apps) {
      warnIfDepthWasCut(app.world, options);
      app.dispose();
    }
    return samples.map(medians);
  });
  printResult(JSON.stringify(twin ? { ...own, twin, ratio: round(own.msPerFrame / twin.msPerFrame) } : own, null, 2));
}

async function warmUp(device: GPUDevice, apps: readonly App[]): Promise<void> {
  // The first frame uploads everything and may compile shaders, so the clock starts after it.
  await measure(device, apps, 1);
  const end = performance.now() + WARM_UP.milliseconds;
  for (let frame = 0; frame < WARM_UP.frames && performance.now() < end; frame++) await measure(device, apps, 1);
}

/** The Apps take turns, and turns at going first, so that a change in the machine's load falls on each alike. */
async function measure(device: GPUDevice, apps: readonly App[], frames: number): Promise<Figures[][]> {
  const samples = apps.map((): Figures[] => []);
  for (let frame = 0; frame < frames; frame++) {
    for (let turn = 0; turn < apps.length; turn++) {
      const index = (frame + turn) % apps.length;
      samples[index].push(await timeFrame(device, apps[index]));
    }
  }
  return samples;
}

async function timeFrame(device: GPUDevice, app: App): Promise<Figures> {
  const start = performance.now();
  app.update();
  const cpuMsPerFrame = performance.now() - start;
  await device.queue.onSubmittedWorkDone();
  const { views, drawCalls, targetBytes } = app.world.resource(Stats);
  return { msPerFrame: performance.now() - start, cpuMsPerFrame, views, drawCalls, targetBytes };
}

/** Of an even number of samples it takes the upper middle one, so that counts stay whole. */
function medians(samples: readonly Figures[]): Figures {
  const median = (figure: keyof Figures): number => samples.map((sample) => sample[figure]).sort((a, b) => a - b)[samples.length >> 1];
  return Object.fromEntries(FIGURES.map((figure) => [figure, round(median(figure))])) as Figures;
}

function round(value: number): number {
  return Number(value.toFixed(3));
}
