import { App, type Plugin } from '../../engine/app/app.ts';
import { Preparation } from '../../systems/assets/preparation.ts';
import { soundSystems } from '../../systems/audio/plugin.ts';
import type { LevelReport } from '../../systems/levels/level-fault.ts';
import { spawnLevel } from '../../systems/levels/load-level.ts';
import { readWithFiles } from '../../systems/levels/open-level.ts';
import { furnish } from '../../systems/levels/placing/furnish.ts';
import { modelPlugin } from '../../systems/models/plugin.ts';
import { netLevelTypes } from '../../systems/net/level-types.ts';
import { particlePlugin } from '../../systems/particles/plugin.ts';
import { corePlugins } from '../core-plugins.ts';
import { loadGame } from './load-game.ts';
import type { LevelFile } from './read-level.ts';

/** Reads a level and every file that it leads to, by the plugins in `files`, and gives their faults. It runs no frame. */
export async function inspectLevel({ file, source }: LevelFile, game: string | undefined, ...files: Plugin[]): Promise<LevelReport> {
  const app = await new App().addPlugins(
    corePlugins,
    modelPlugin,
    particlePlugin,
    soundSystems,
    netLevelTypes,
    files,
    await loadGame(game),
  );
  const preparation = new Preparation(app.world, app.disposed);
  try {
    const reading = await readWithFiles(preparation, source, { file, from: '' });
    // What a model brings is checked as it is placed.
    const hasModels = reading.drafts.some(({ isModel }) => isModel);
    return hasModels ? await furnish(preparation, spawnLevel(app.world, reading).entities, reading) : reading.report;
  } finally {
    app.dispose();
  }
}
