import { LevelError, type LevelFault } from '../../../systems/levels/level-fault.ts';
import { nodeFiles } from '../../node/node-files.ts';
import { inspectLevel } from '../inspect-level.ts';
import { readLevel } from '../read-level.ts';
import { printResult, reportFaults } from '../report.ts';

export async function check(file: string, { game }: { readonly game?: string }): Promise<void> {
  const { length } = await requireSoundLevel(file, game);
  printResult(`${file}: no errors${length > 0 ? `, ${length} warning${length > 1 ? 's' : ''}` : ''}`);
}

/** Throws the level's errors. Otherwise it reports the warnings, and returns them. */
export async function requireSoundLevel(file: string, game: string | undefined): Promise<readonly LevelFault[]> {
  const level = await readLevel(file);
  const { errors, warnings } = await inspectLevel(level, game, nodeFiles({ base: level.folder }));
  if (errors.length > 0) throw new LevelError({ errors, warnings });
  reportFaults('warning', warnings);
  return warnings;
}
