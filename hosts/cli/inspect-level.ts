import { App, type Plugin } from '../../engine/app/app.ts';
import { soundSystems } from '../../systems/audio/plugin.ts';
import type { LevelReport } from '../../systems/levels/level-fault.ts';
import { spawnLevel } from '../../systems/levels/load-level.ts';
import { withFiles } from '../../systems/levels/open-level.ts';
import { furnish } from '../../systems/levels/placing/furnish.ts';
import { modelPlugin } from '../../systems/models/plugin.ts';
import { particlePlugin } from '../../systems/particles/plugin.ts';
import { corePlugins } from '../core-plugins.ts';
import { loadGame } from './load-game.ts';
import type { LevelFile } from './read-level.ts';

/** Reads a level and every file that it leads to, by the plugins in `files`, and gives their faults. It runs no frame. */
export async function inspectLevel({ file, source }: LevelFile, game: string | undefined, ...files: Plugin[]): Promise<LevelReport> {
  const app = await new App().addPlugins(corePlugins, modelPlugin, particlePlugin, soundSystems, files, await loadGame(game));
  const { signal } = new AbortController();
  // What a model brings is checked as it is placed.
  return withFiles(app.world, source, { file, from: '' }, signal, async (reading) =>
    reading.drafts.some(({ isModel }) => isModel)
      ? furnish(app.world, spawnLevel(app.world, reading), reading.origin, signal)
      : reading.report,
  ).finally(() => app.dispose());
}
