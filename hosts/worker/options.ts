import type { Plugin } from '../../engine/app/app.ts';
import type { LoadProgress } from '../../engine/assets/progress.ts';
import { invalidValue } from '../../engine/ecs/schema.ts';
import type { WorldOptions } from '../../engine/ecs/world.ts';
import { TransomError } from '../../engine/error.ts';
import type { Save } from '../../systems/saves/save-world.ts';
import type { BrowserOptions } from '../browser/default-plugins.ts';
import { pageFonts } from './fonts.ts';
import type { Setup } from './protocol.ts';

/** For `launch`. */
export interface LaunchOptions extends BrowserOptions, WorldOptions {
  /** Makes a worker whose script calls `runInWorker`. Without it, the game runs on the main thread. */
  readonly worker?: () => Worker;
  /** Imports the game's module. It is called only if the game is to run on the main thread. */
  readonly main: () => Promise<{ readonly default: Plugin }>;
  /** A level to open once the game's plugin has been added. */
  readonly level?: string | URL;
  /** What `saveWorld` gave, to carry on from once the game has started. */
  readonly save?: Save;
  /** How often a game in a worker is saved, in case the worker dies. 5 by default; `Infinity` takes no checkpoint. */
  readonly checkpointSeconds?: number;
  /** How long a worker may give no answer while the page shows. 10 by default; `Infinity` suits a debugger. */
  readonly silenceSeconds?: number;
  /** How many times a worker that dies is started again. 3 by default. */
  readonly maxRestarts?: number;
  readonly onProgress?: (progress: LoadProgress) => void;
  /** Is told why a game that was running has ended for good. By default that is reported as an uncaught error. */
  readonly onError?: (error: TransomError) => void;
}

export function checkOptions(options: LaunchOptions): void {
  const { canvas, worker, main, save = {}, checkpointSeconds = 1, silenceSeconds = 1, maxRestarts = 0 } = options;
  const rules: [keyof LaunchOptions, boolean, string][] = [
    ['canvas', canvas instanceof HTMLCanvasElement, 'a canvas element'],
    ['worker', worker === undefined || typeof worker === 'function', 'a function that makes a new Worker'],
    ['main', typeof main === 'function', "a function that imports the game's module"],
    ['save', typeof save === 'object' && save !== null, 'what saveWorld gave'],
    ['checkpointSeconds', checkpointSeconds > 0, 'a number above 0'],
    ['silenceSeconds', silenceSeconds > 0, 'a number above 0'],
    ['maxRestarts', maxRestarts >= 0, 'a number, 0 or more'],
  ];
  for (const [name, holds, expects] of rules) if (!holds) throw new TransomError(invalidValue(name, options[name], expects));
}

/** A worker would take paths to be relative to its script, so the page's base goes with them. */
export function setupOf(options: LaunchOptions, save: string | undefined): Setup {
  const { samples, precompile, optionalFeatures, maxPixelRatio, maxEntities, checkpointSeconds = 5 } = options;
  const base = new URL(options.base ?? '', document.baseURI).href;
  const [decoders, level] = [options.decoders?.toString(), options.level?.toString()];
  return {
    samples,
    precompile,
    optionalFeatures,
    maxPixelRatio,
    maxEntities,
    base,
    decoders,
    level,
    save,
    checkpointSeconds,
    fonts: pageFonts(),
  };
}
