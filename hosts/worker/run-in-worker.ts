import type { Plugin } from '../../engine/app/app.ts';
import { TransomError } from '../../engine/error.ts';
import { addFonts } from './fonts.ts';
import { failureOf, type Offer, type Order, type ToPage } from './protocol.ts';
import { Session } from './session.ts';

/** The whole of a worker's script: it offers to run this game for the page that called `launch`. */
export function runInWorker(game: Plugin): void {
  if (!('WorkerGlobalScope' in globalThis)) {
    const fix = 'Call it in the script of the Worker that is given to launch.';
    throw new TransomError({ code: 'not-a-worker', message: 'runInWorker was called outside a worker.', fix });
  }
  addEventListener('message', ({ data }: MessageEvent<Order | null>) => data?.kind === 'transom-order' && obey(data, game));
  findObstacle().then((obstacle) => postMessage({ kind: 'transom-offer', obstacle } satisfies Offer));
}

async function obey({ port, canvas, setup }: Order, game: Plugin): Promise<void> {
  try {
    addFonts((globalThis as unknown as Document).fonts, setup.fonts);
    await new Session(port, 'worker', setup).start(canvas, async () => game);
  } catch (error) {
    port.postMessage({ kind: 'failed', failure: failureOf(error) } satisfies ToPage);
  }
}

async function findObstacle(): Promise<string | null> {
  try {
    if (!navigator.gpu) return 'Workers have no WebGPU in this browser.';
    if (!globalThis.requestAnimationFrame) return 'Workers have no animation frames in this browser.';
    if (!(await navigator.gpu.requestAdapter({ powerPreference: 'high-performance' }))) return 'The worker found no graphics adapter.';
    return new OffscreenCanvas(1, 1).getContext('webgpu') ? null : 'WebGPU cannot draw on an OffscreenCanvas in this browser.';
  } catch (error) {
    return `The worker could not try WebGPU (${error}).`;
  }
}
