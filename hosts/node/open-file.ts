import { createReadStream, existsSync, readdirSync } from 'node:fs';
import { stat } from 'node:fs/promises';
import { basename, dirname, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { isUrl } from '../../engine/assets/paths.ts';
import { TransomError } from '../../engine/error.ts';
import { quote, suggest } from '../../engine/suggest.ts';
import type { OpenFile } from '../../systems/assets/host.ts';
import { reasonOf } from './system-error.ts';

export async function openFile(folder: string, path: string, signal: AbortSignal): Promise<OpenFile> {
  const file = findFile(folder, path);
  const explain = (cause: NodeJS.ErrnoException): never => {
    const isMissing = cause.code === 'ENOENT' || cause.code === 'ENOTDIR';
    const message = isMissing ? 'There is no such file.' : `It cannot be read: ${reasonOf(cause)}.`;
    const fix = isMissing ? adviseOnMissing(file) : 'Name an ordinary file that you may read.';
    throw new TransomError({ code: isMissing ? 'missing-file' : 'unreadable-file', message, fix }, { cause });
  };
  async function* chunks(): AsyncGenerator<Uint8Array> {
    try {
      yield* createReadStream(file, { signal, highWaterMark: 2 ** 20 });
    } catch (cause) {
      explain(cause as Error);
    }
  }
  const stats = await stat(file).catch(explain);
  // A pipe would keep the load waiting for good.
  if (!stats.isFile()) explain(new Error(stats.isDirectory() ? 'it is a folder' : 'it is not an ordinary file'));
  return { size: stats.size, chunks: chunks() };
}

/** Where on disk a path leads. macOS and keyboards encode accents in different ways, so it tries both. */
export function findFile(folder: string, path: string): string {
  if (/^file:/i.test(path)) return fileURLToPath(path);
  if (isUrl(path)) {
    const fix = 'Download it, and write its path.';
    throw new TransomError({ code: 'remote-file', message: 'In Node, files are read only from disk.', fix });
  }
  const spellings = [path, path.normalize('NFC'), path.normalize('NFD')].map((spelling) => resolve(folder, spelling));
  return spellings.find((spelling) => existsSync(spelling)) ?? spellings[0];
}

/** The usual slip is the case of a name, which Windows and macOS let pass. */
function adviseOnMissing(file: string): string {
  let missing = file;
  while (missing !== dirname(missing) && !existsSync(dirname(missing))) missing = dirname(missing);
  const likely = suggest(basename(missing), namesIn(dirname(missing)));
  if (likely) return `Did you mean ${quote(likely)} for ${quote(basename(missing))}?`;
  return `Correct the path, or put the file at ${file}.`;
}

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    return [];
  }
}
