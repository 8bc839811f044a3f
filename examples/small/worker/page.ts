// A worker: the whole game runs off the page's thread, and the two talk through typed messages.
import { type LaunchOptions, launch } from 'transom-engine/worker';
import { Fell } from './messages.ts';

export default async function inWorker(options: Pick<LaunchOptions, 'canvas' | 'precompile'>, caption: HTMLElement): Promise<void> {
  const game = await launch({
    ...options,
    worker: () => new Worker(new URL('./worker.js', import.meta.url), { type: 'module' }),
    // For a browser whose workers cannot draw.
    main: () => import('./game.ts'),
  });
  game.on(Fell, ({ times }) => caption.replaceChildren(`Placement: ${game.placement}. Falls so far: ${times}.`));
}
