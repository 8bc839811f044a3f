import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';
import { TransomError } from '../../engine/error.ts';
import { LEVEL_LIMITS } from '../../systems/levels/limits.ts';
import { reasonOf } from './system-error.ts';

export interface LevelFile {
  /** As the caller wrote it. */
  readonly file: string;
  readonly bytes: Uint8Array;
}

export async function readLevel(file: string): Promise<LevelFile> {
  if (/\.(gltf|glb)$/i.test(file)) {
    throw new TransomError({ code: 'not-built', message: `${file}: Reading glTF is not built yet.`, fix: 'Give a level in JSON.' });
  }
  const bytes = await readUpTo(file, LEVEL_LIMITS.bytes).catch((cause: unknown) => {
    const message = `Cannot read ${file}: ${reasonOf(cause)}.`;
    throw new TransomError({ code: 'unreadable-level', message, fix: 'Give the path of a level file.' }, { cause });
  });
  if (bytes) return { file, bytes };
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
