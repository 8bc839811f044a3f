import { Meter, PendingWork } from '../../components/assets.ts';
import type { App } from '../../engine/app/app.ts';
import type { LoadProgress } from '../../engine/assets/progress.ts';
import type { World } from '../../engine/ecs/world.ts';
import { Library } from './library.ts';
import { trackAssets } from './track-assets.ts';

/** For any call that waits while files load. */
export interface WaitOptions {
  /** Aborting it rejects the promise with its reason. */
  readonly signal?: AbortSignal;
  /** Is told of all the world's loading, for as long as the wait lasts. */
  readonly onProgress?: (progress: LoadProgress) => void;
}

/** Models nest far less deep than this. A game that asks for another file in every frame would otherwise never be done. */
const MOST_ROUNDS = 64;

/**
 * Resolves when every file that a component names has arrived or failed, models are placed and pipelines are compiled.
 * Systems do some of that, so it runs frames in which no time passes.
 */
export function untilLoaded(app: App, options: WaitOptions = {}): Promise<void> {
  return whileLoading(app.world, options, (signal) => settle(app, signal));
}

/** Counts the work as one task in the progress, and reports that progress until it is done. */
export async function whileLoading<Result>(
  world: World,
  { signal = new AbortController().signal, onProgress }: WaitOptions,
  work: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  signal.throwIfAborted();
  const meter = world.resource(Meter);
  const slip = new AbortController();
  // A callback that throws fails this wait, and not the file that happened to be arriving.
  const listener = (progress: LoadProgress): void => {
    try {
      if (!signal.aborted) onProgress?.(progress);
    } catch (error) {
      slip.abort(error);
    }
  };
  const endTask = meter.beginTask();
  meter.listeners.add(listener);
  try {
    return await work(AbortSignal.any([signal, slip.signal]));
  } finally {
    endTask();
    meter.listeners.delete(listener);
  }
}

export async function settle(app: App, signal: AbortSignal): Promise<void> {
  const { world } = app;
  const library = world.resource(Library);
  const pending = world.resource(PendingWork);
  // The caller may be a system, and its frame must end before another can run.
  await undefined;
  world.run(trackAssets);
  for (let round = 0; round < MOST_ROUNDS; round++) {
    await drain(pending, signal);
    const { deliveries } = library;
    app.update(0);
    // Systems that ran after it in the frame may have named more files.
    world.run(trackAssets);
    if (pending.size === 0 && library.deliveries === deliveries) return;
  }
}

async function drain(pending: Set<Promise<unknown>>, signal: AbortSignal): Promise<void> {
  signal.throwIfAborted();
  for (const work of pending) {
    await unlessAborted(Promise.allSettled([work]), signal);
    pending.delete(work);
  }
}

export function unlessAborted<Result>(work: Promise<Result>, signal: AbortSignal): Promise<Result> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal.reason);
    signal.addEventListener('abort', abort);
    // The work is listened to even then, or its own failure would go unhandled.
    if (signal.aborted) abort();
    work.then(resolve, reject).finally(() => signal.removeEventListener('abort', abort));
  });
}
