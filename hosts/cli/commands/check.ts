import type { Trial } from '../../../systems/checks/trials/try-portals.ts';
import { LevelError } from '../../../systems/levels/level-fault.ts';
import { examineLevel } from '../examine-level.ts';
import { loadGame } from '../load-game.ts';
import { readLevel } from '../read-level.ts';
import { printResult, reportFaults } from '../report.ts';
import { expectShortRun } from '../short-run.ts';
import { withDevice } from '../with-device.ts';

interface CheckOptions {
  readonly game?: string;
  readonly trials?: boolean;
  readonly pixels?: boolean;
}

export async function check(file: string, options: CheckOptions): Promise<void> {
  expectShortRun();
  const level = await readLevel(file);
  const game = await loadGame(options.game);
  const { errors, warnings, trials } = await (options.pixels
    ? withDevice(true, (device) => examineLevel(level, game, { trials: true, device }))
    : examineLevel(level, game, { trials: options.trials ?? false }));
  if (options.trials || options.pixels) for (const by of ['character', 'ball']) printResult(summarise(by, trials));
  if (errors.length > 0) throw new LevelError({ errors, warnings });
  reportFaults('warning', warnings);
  const { length } = warnings;
  printResult(`${file}: no errors${length > 0 ? `, ${length} warning${length > 1 ? 's' : ''}` : ''}`);
}

function summarise(by: string, all: readonly Trial[]): string {
  const trials = all.filter((trial) => trial.by === by);
  const counts = ['passed', 'failed', 'skipped'].map((word) => `${trials.filter(({ outcome }) => outcome === word).length} ${word}`);
  const jumps = trials.flatMap(({ jump }) => jump ?? []);
  const pixelJumps = trials.flatMap(({ pixelJump }) => pixelJump ?? []);
  const motion = jumps.length > 0 ? `; the largest jump is ${(1000 * Math.max(...jumps)).toFixed(1)} mm` : '';
  const picture = pixelJumps.length > 0 ? ` and ${(100 * Math.max(...pixelJumps)).toFixed(1)}% of the picture` : '';
  return `${by}: ${counts.join(', ')}${motion}${picture}`;
}
