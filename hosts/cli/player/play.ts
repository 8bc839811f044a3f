// Runs in the browser, on the page that `transom play` serves.

import { ThirdPerson } from '../../../components/character.ts';
import { RigidBody } from '../../../components/physics.ts';
import { App } from '../../../engine/app/app.ts';
import { query } from '../../../engine/ecs/query.ts';
import { TransomError } from '../../../engine/error.ts';
import { untilLoaded, whileLoading } from '../../../systems/assets/until-loaded.ts';
import { physicsPlugin } from '../../../systems/characters/plugin.ts';
import { describeLevelFault } from '../../../systems/levels/level-fault.ts';
import { isModel, openSource } from '../../../systems/levels/open-level.ts';
import { frameForViewing } from '../../../systems/models/frame-for-viewing.ts';
import { modelPlugin } from '../../../systems/models/plugin.ts';
import { netLevelTypes } from '../../../systems/net/level-types.ts';
import { particlePlugin } from '../../../systems/particles/plugin.ts';
import { rimPlugin } from '../../../systems/rims/plugin.ts';
import { wiringPlugin } from '../../../systems/wiring/plugin.ts';
import { audioPlugin } from '../../audio-plugin.ts';
import { defaultPlugins } from '../../browser/default-plugins.ts';
import { addTextIfUsed } from '../add-text.ts';
import { type GameModule, importGamePlugin } from '../game-plugin.ts';
import { controlsLine } from './controls-line.ts';
import { servedFiles } from './served-files.ts';
import { find, onUncaught, showError, showProgress } from './shell.ts';
import { ensureWalker } from './walker.ts';

const NEED_PHYSICS = [query(RigidBody), query(ThirdPerson)];

export { showError };

export function start(file: string, game?: GameModule): void {
  document.title = `${file} · Transom`;
  onUncaught(showError);
  play(file, game).catch(showError);
}

async function play(file: string, game: GameModule | undefined): Promise<void> {
  const app = await new App().addPlugins(defaultPlugins({ canvas: find<HTMLCanvasElement>('canvas') }), servedFiles, modelPlugin);
  await app.addPlugins(particlePlugin, rimPlugin, audioPlugin, netLevelTypes, wiringPlugin);
  if (game) await app.addPlugins(physicsPlugin, await importGamePlugin(game));
  await whileLoading(app.world, { onProgress: showProgress }, (signal) => enter(app, file, signal));
  find('progress').hidden = true;
  app.run();
  find('#controls').textContent = controlsLine(app.world, matchMedia('(pointer: coarse)').matches);
  find('#controls').hidden = false;
}

async function enter(app: App, file: string, signal: AbortSignal): Promise<void> {
  const { world } = app;
  // The frames of loading let the game make a player of its own, and work out where the cameras are.
  const { entities, warnings } = await openSource(app, await fetchLevel(), { file, from: '' }, signal);
  for (const warning of warnings) console.warn(describeLevelFault(warning));
  if (NEED_PHYSICS.some((users) => world.query(users).length > 0)) await app.addPlugins(physicsPlugin);
  await addTextIfUsed(app);
  if (isModel(file)) {
    frameForViewing(world);
    app.update(0);
  }
  ensureWalker(world, entities);
  await untilLoaded(app);
}

async function fetchLevel(): Promise<Uint8Array> {
  const response = await fetch('level');
  if (!response.ok) throw new TransomError({ code: 'unreadable-level', message: await response.text(), fix: 'Then reload.' });
  return new Uint8Array(await response.arrayBuffer());
}
