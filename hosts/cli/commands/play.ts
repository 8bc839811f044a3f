import { createServer } from 'node:http';
import { LevelError } from '../../../systems/levels/level-fault.ts';
import { nodeFiles } from '../../node/node-files.ts';
import { inspectLevel } from '../inspect-level.ts';
import { type ListenFlags, serveUntilClosed } from '../listen.ts';
import { serveSite } from '../play-site.ts';
import { readLevel } from '../read-level.ts';
import { reportFaults } from '../report.ts';

export const USUAL_PORT = 7460;

interface PlayOptions extends ListenFlags {
  readonly game?: string;
  readonly host: string;
}

export async function play(file: string, options: PlayOptions): Promise<void> {
  const { game, host } = options;
  await requireLoadable(file, game);
  await serveUntilClosed(createServer(serveSite({ file, game, host })), { ...options, usualPort: USUAL_PORT });
}

/** Throws the level's errors, or else reports its warnings. */
async function requireLoadable(file: string, game: string | undefined): Promise<void> {
  const level = await readLevel(file);
  const { errors, warnings } = await inspectLevel(level, game, nodeFiles({ base: level.folder }));
  if (errors.length > 0) throw new LevelError({ errors, warnings });
  reportFaults('warning', warnings);
}
