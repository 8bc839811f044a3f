import { type Game, type LaunchOptions, launch } from 'transom-engine/worker';
import { Announcement, Building, Caption, Ready } from '../messages.ts';
import { showControls } from './controls.ts';
import { find } from './dom.ts';
import { hideLoading, showFailure, showProgress } from './loading.ts';
import { addMenu } from './menu.ts';
import { drawStick } from './stick.ts';

const NOTICE_MS = 5000;

/** The game runs in a worker if one can draw, so nothing that it does can freeze the page. */
export async function openGallery(worker: string, options: Partial<LaunchOptions> = {}): Promise<Game> {
  const game = await launch({
    canvas: find<HTMLCanvasElement>('canvas'),
    worker: () => new Worker(worker, { type: 'module' }),
    main: () => import('../game/game.ts'),
    maxEntities: 16_384,
    maxPixelRatio: 1.5,
    // There is no progress worth keeping, and saving thousands of entities every few seconds would be felt.
    maxRestarts: 0,
    checkpointSeconds: Infinity,
    onError: showFailure,
    ...options,
  });
  game.on(Building, ({ share }) => showProgress('building', share));
  game.on(Caption, ({ text }) => find('#caption').replaceChildren(text));
  game.on(Announcement, ({ text }) => announce(text));
  game.on(Ready, ({ titles }) => {
    showControls(game);
    drawStick(find('main'));
    addMenu(game, titles);
    hideLoading();
    game.canvas.focus({ preventScroll: true });
  });
  return game;
}

function announce(text: string): void {
  find('#notice').textContent = text;
  find('#notice').animate({ opacity: [1, 1, 0], offset: [0, 0.9, 1] }, NOTICE_MS);
}
