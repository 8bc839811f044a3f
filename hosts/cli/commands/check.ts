import { App } from '../../../engine/app/app.ts';
import { LevelError, type LevelFault } from '../../../systems/levels/level-fault.ts';
import { spawnLevel } from '../../../systems/levels/load-level.ts';
import { withFiles } from '../../../systems/levels/open-level.ts';
import { furnish } from '../../../systems/levels/placing/furnish.ts';
import { modelPlugin } from '../../../systems/models/plugin.ts';
import { corePlugins } from '../../core-plugins.ts';
import { nodeFiles } from '../../node/node-files.ts';
import { loadGame } from '../load-game.ts';
import { readLevel } from '../read-level.ts';
import { printResult, reportFaults } from '../report.ts';

export async function check(file: string, { game }: { readonly game?: string }): Promise<void> {
  const { length } = await requireSoundLevel(file, game);
  printResult(`${file}: no errors${length > 0 ? `, ${length} warning${length > 1 ? 's' : ''}` : ''}`);
}

/** Throws the level's errors. Otherwise it reports the warnings, and returns them. */
export async function requireSoundLevel(file: string, game: string | undefined): Promise<readonly LevelFault[]> {
  const { folder, source } = await readLevel(file);
  const app = await new App().addPlugins(corePlugins, modelPlugin, nodeFiles({ base: folder }), await loadGame(game));
  const { signal } = new AbortController();
  // What a model brings is checked as it is placed.
  const { errors, warnings } = await withFiles(app.world, source, { file, from: '' }, signal, async (reading) =>
    reading.drafts.some(({ isModel }) => isModel)
      ? furnish(app.world, spawnLevel(app.world, reading), reading.origin, signal)
      : reading.report,
  );
  app.dispose();
  if (errors.length > 0) throw new LevelError({ errors, warnings });
  reportFaults('warning', warnings);
  return warnings;
}
