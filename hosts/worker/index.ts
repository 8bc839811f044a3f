// An entry of its own, because esbuild would pack what `launch` imports on demand into every game that could reach it.
export { type Game, launch } from './launch.ts';
export type { LaunchOptions } from './options.ts';
export { runInWorker } from './run-in-worker.ts';
