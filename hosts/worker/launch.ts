import type { Channel, Placement } from '../../components/page.ts';
import { checkOptions, type LaunchOptions } from './options.ts';
import { Supervisor } from './supervisor.ts';

/** A game that is running for this page, and the page's end of the channel to it. */
export interface Game extends Channel {
  readonly placement: Placement;
  /** Why it runs there, in a sentence. */
  readonly reason: string;
  /** A canvas that has served a worker can serve nothing else, so a copy takes its place at each restart and at the end. */
  readonly canvas: HTMLCanvasElement;
  /** Ends the game. Once it resolves, nothing of the game is left and `canvas` is ready for another. */
  dispose(): Promise<void>;
}

/** Runs a game in a worker if one can draw, and on the main thread if not. It resolves when the game has loaded and is running. */
export async function launch(options: LaunchOptions): Promise<Game> {
  checkOptions(options);
  const supervisor = new Supervisor(options);
  await supervisor.start();
  return {
    ...supervisor.channel,
    placement: supervisor.placement,
    reason: supervisor.reason,
    get canvas(): HTMLCanvasElement {
      return supervisor.slot.canvas;
    },
    dispose: () => supervisor.dispose(),
  };
}
