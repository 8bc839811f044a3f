// The page. All that needs a browser is here, so that the game itself also runs in Node.
/// <reference types="vite/client" />
import { App, defaultPlugins, openLevel, query, Update, type World } from 'transom-engine';
import { Coin, Purse } from './coins.ts';
import game from './game.ts';

const LEVEL = 'level.json';
/** The build leaves out all that depends on this, and with it the editor. */
const isEditing = import.meta.env.DEV && new URLSearchParams(location.search).has('edit');

const Coins = query(Coin);
const status = document.querySelector('#status') as HTMLElement;

function showStatus(world: World): void {
  const { coins } = world.resource(Purse);
  const left = world.query(Coins).length;
  const text = left > 0 ? `Coins: ${coins} of ${coins + left}` : 'You have found them all!';
  if (status.textContent !== text) status.textContent = text;
}

/** The engine's errors say what is wrong and what to do, be it a browser with no WebGPU or a slip in the level. */
function showError(error: unknown): void {
  (document.querySelector('#reason') as HTMLElement).textContent = error instanceof Error ? error.message : String(error);
  (document.querySelector('#error') as HTMLElement).hidden = false;
  document.exitPointerLock?.();
}

async function start(): Promise<void> {
  const canvas = document.querySelector('canvas') as HTMLCanvasElement;
  const app = await new App().addPlugins(defaultPlugins({ canvas }), game);
  if (isEditing) await (await import('./editor.ts')).openEditor(app, canvas, LEVEL);
  else await openLevel(app, LEVEL);
  app.addSystems(Update, showStatus);
  app.run();
}

addEventListener('error', (event) => showError(event.error ?? event.message));
addEventListener('unhandledrejection', (event) => showError(event.reason));
// The editor takes in such changes by itself, its own saves among them.
if (!isEditing) import.meta.hot?.on('public-file-changed', () => location.reload());
start();
