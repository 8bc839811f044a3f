import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { basename, dirname } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { TransomError } from '../../engine/error.ts';
import { LEVEL_LIMITS } from '../../systems/levels/limits.ts';
import { isModel, levelOfModel } from '../../systems/levels/open-level.ts';
import type { LevelSource } from '../../systems/levels/parse-source.ts';
import { reasonOf } from '../node/system-error.ts';

export interface LevelFile {
  /** As the caller wrote it. */
  readonly file: string;
  /** What the level's paths, and the game's, are relative to. */
  readonly folder: string;
  readonly source: LevelSource;
}

export async function readLevel(file: string): Promise<LevelFile> {
  const folder = dirname(file);
  if (isModel(file)) return { file, folder, source: levelOfModel(basename(file)) };
  const bytes = await readUpTo(file, LEVEL_LIMITS.bytes).catch((cause: unknown) => {
    const message = `Cannot read ${file}: ${reasonOf(cause)}.`;
    throw new TransomError({ code: 'unreadable-level', message, fix: 'Give the path of a level file.' }, { cause });
  });
  if (bytes) return { file, folder, source: bytes };
  const message = `${file}: It is larger than the limit of ${LEVEL_LIMITS.bytes / 2 ** 20} MiB.`;
  throw new TransomError({ code: 'file-too-large', message, fix: 'Split it into several levels.' });
}

/** `null` if there is more than the limit. A pipe or a device has no size, so the read has an end of its own. */
async function readUpTo(file: string, limit: number): Promise<Uint8Array | null> {
  const stats = await stat(file);
  if (stats.isDirectory()) throw new Error('it is a folder');
  if (stats.size > limit) return null;
  const bytes = await buffer(createReadStream(file, { end: limit }));
  return bytes.length > limit ? null : bytes;
}
