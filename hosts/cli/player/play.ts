// Runs in the browser, on the page that `transom play` serves.
import { ThirdPerson } from '../../../components/character.ts';
import { RigidBody } from '../../../components/physics.ts';
import { App } from '../../../engine/app/app.ts';
import { query } from '../../../engine/ecs/query.ts';
import { TransomError } from '../../../engine/error.ts';
import { physicsPlugin } from '../../../systems/characters/plugin.ts';
import { describeLevelFault } from '../../../systems/levels/level-fault.ts';
import { loadLevel } from '../../../systems/levels/load-level.ts';
import { modelPlugin } from '../../../systems/models/plugin.ts';
import { defaultPlugins } from '../../browser/default-plugins.ts';
import { type GameModule, importGamePlugin } from '../game-plugin.ts';
import { controlsLine } from './controls-line.ts';
import { ensureWalker } from './walker.ts';

const NEED_PHYSICS = [query(RigidBody), query(ThirdPerson)];

export function play(file: string, game?: GameModule): void {
  document.title = `${file} · Transom`;
  addEventListener('error', (event) => showError(event.error ?? event.message));
  addEventListener('unhandledrejection', (event) => showError(event.reason));
  start(file, game).catch(showError);
}

export function showError(error: unknown): void {
  const panel = find('#error');
  panel.textContent = error instanceof TransomError ? error.message : String(error);
  panel.hidden = false;
  document.exitPointerLock();
}

async function start(file: string, game: GameModule | undefined): Promise<void> {
  const app = await new App().addPlugins(defaultPlugins({ canvas: find<HTMLCanvasElement>('canvas') }), modelPlugin);
  if (game) await app.addPlugins(physicsPlugin, await importGamePlugin(game));
  const { entities, warnings } = loadLevel(app.world, await fetchLevel(), { file });
  for (const warning of warnings) console.warn(describeLevelFault(warning));
  if (NEED_PHYSICS.some((users) => app.world.query(users).length > 0)) await app.addPlugins(physicsPlugin);
  // A frame with no step lets the game make a player of its own, and works out where the cameras are.
  app.update(0);
  ensureWalker(app.world, entities);
  app.run();
  find('#controls').textContent = controlsLine(app.world, matchMedia('(pointer: coarse)').matches);
  find('#controls').hidden = false;
}

async function fetchLevel(): Promise<Uint8Array> {
  const response = await fetch('level');
  if (!response.ok) throw new TransomError({ code: 'unreadable-level', message: await response.text(), fix: 'Then reload.' });
  return new Uint8Array(await response.arrayBuffer());
}

function find<Found extends HTMLElement>(selector: string): Found {
  return document.querySelector(selector) as Found;
}
