// Runs in the browser, on the page that `transom edit` serves.

import { App } from '../../../engine/app/app.ts';
import { whileLoading } from '../../../systems/assets/until-loaded.ts';
import { physicsPlugin } from '../../../systems/characters/plugin.ts';
import { LEVEL_FORMAT } from '../../../systems/levels/format.ts';
import { LevelError } from '../../../systems/levels/level-fault.ts';
import type { LoadedLevel } from '../../../systems/levels/load-level.ts';
import { openSource } from '../../../systems/levels/open-level.ts';
import { frameForViewing } from '../../../systems/models/frame-for-viewing.ts';
import { modelPlugin } from '../../../systems/models/plugin.ts';
import { netLevelTypes } from '../../../systems/net/level-types.ts';
import { particlePlugin } from '../../../systems/particles/plugin.ts';
import { rimPlugin } from '../../../systems/rims/plugin.ts';
import { textPlugin } from '../../../systems/text/plugin.ts';
import { wiringPlugin } from '../../../systems/wiring/plugin.ts';
import { audioPlugin } from '../../audio-plugin.ts';
import { defaultPlugins } from '../../browser/default-plugins.ts';
import type { Editor } from '../../editor/editor.ts';
import { ServerStore, serverGone } from '../../editor/filing/server-store.ts';
import { editorPlugin, OpenEditor } from '../../editor/plugin.ts';
import { type GameModule, importGamePlugin } from '../game-plugin.ts';
import { servedFiles } from './served-files.ts';
import { find, onUncaught, showError, showProgress } from './shell.ts';

export interface Opening {
  /** The level's name in its folder. */
  readonly file: string;
  /** Whether the command was given a glTF file, and made the level round it. */
  readonly isOfModel: boolean;
}

export { showError };

export function start(opening: Opening, game?: GameModule): void {
  document.title = `${opening.file} · Transom editor`;
  edit(opening, game).catch(showError);
}

async function edit({ file, isOfModel }: Opening, game: GameModule | undefined): Promise<void> {
  const canvas = find<HTMLCanvasElement>('canvas');
  const app = await new App().addPlugins(defaultPlugins({ canvas }), servedFiles);
  // Any edit may come to need any of them.
  await app.addPlugins(modelPlugin, particlePlugin, rimPlugin, textPlugin, audioPlugin, physicsPlugin, netLevelTypes, wiringPlugin);
  if (game) await app.addPlugins(await importGamePlugin(game));
  const level = await whileLoading(app.world, { onProgress: showProgress }, (signal) => enter(app, file, signal));
  if (isOfModel) {
    frameForViewing(app.world);
    app.update(0);
  }
  await app.addPlugins(editorPlugin({ canvas, level }));
  // From here on there is work to save, so no error may cover the page.
  onUncaught((error) => recover(app.world.resource(OpenEditor), error));
  find('progress').hidden = true;
  app.run();
}

/** A system that throws ends the loop. If it did so in play, stopping takes the world back to one that ran. */
async function recover(editor: Editor, error: unknown): Promise<void> {
  editor.report(error);
  if (editor.mode.peek() !== 'playing') return;
  await editor.stop();
  editor.app.run();
}

/** A level that will not load starts as an empty one. The editor then reads the file for itself, and lists what is wrong with it. */
async function enter(app: App, file: string, signal: AbortSignal): Promise<LoadedLevel> {
  const stored = await new ServerStore(location.href, file).read();
  if (typeof stored === 'string') throw serverGone();
  try {
    return await openSource(app, stored.bytes, { file }, signal);
  } catch (error) {
    if (!(error instanceof LevelError)) throw error;
    return openSource(app, { format: LEVEL_FORMAT, entities: [] }, { file }, signal);
  }
}
