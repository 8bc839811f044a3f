import pLimit from 'p-limit';
import { Meter } from '../../components/assets.ts';
import type { Transfer } from '../../engine/assets/progress.ts';
import { resource } from '../../engine/ecs/resource.ts';
import type { World } from '../../engine/ecs/world.ts';
import { TransomError } from '../../engine/error.ts';
import { fetchFile } from './fetch-file.ts';
import { blameFile } from './file-error.ts';
import { Host, type OpenFile } from './host.ts';
import { ASSET_LIMITS } from './limits.ts';

/** Thousands of reads at once would run a browser out of requests, and Node out of file handles. */
const ReadQueue = resource('ReadQueue', () => pLimit(16));

/** Reads a whole file, and counts it in the progress. Call it during one of the meter's tasks. */
export async function readFile(world: World, path: string, signal: AbortSignal, limit: number = ASSET_LIMITS.bytes): Promise<Uint8Array> {
  signal.throwIfAborted();
  const transfer = world.resource(Meter).beginFile();
  const refusal = new AbortController();
  const stop = AbortSignal.any([signal, refusal.signal]);
  const open = /^data:/i.test(path) ? fetchFile : world.resource(Host).open;
  try {
    return await world.resource(ReadQueue)(async () => {
      stop.throwIfAborted();
      return gather(await open(path, stop), transfer, limit);
    });
  } catch (cause) {
    refusal.abort();
    signal.throwIfAborted();
    throw blameFile(path, cause);
  } finally {
    transfer.end();
  }
}

async function gather({ size, chunks }: OpenFile, transfer: Transfer, limit: number): Promise<Uint8Array> {
  requireWithin(limit, size);
  transfer.expect(size);
  const parts: Uint8Array[] = [];
  let length = 0;
  for await (const chunk of chunks) {
    length += chunk.length;
    requireWithin(limit, length);
    parts.push(chunk);
    transfer.receive(chunk.length);
  }
  return requireContent(join(parts, length));
}

function join(parts: readonly Uint8Array[], length: number): Uint8Array {
  const bytes = new Uint8Array(length);
  let offset = 0;
  for (const part of parts) {
    bytes.set(part, offset);
    offset += part.length;
  }
  return bytes;
}

function requireWithin(limit: number, size: number): void {
  if (size <= limit) return;
  const message = `It is larger than the limit of ${limit / 2 ** 20} MiB.`;
  throw new TransomError({ code: 'file-too-large', message, fix: 'Compress it, or split it into several files.' });
}

function requireContent(bytes: Uint8Array): Uint8Array {
  if (!new TextDecoder().decode(bytes.subarray(0, 64)).startsWith('version https://git-lfs')) return bytes;
  throw new TransomError({ code: 'lfs-pointer', message: 'It is a Git LFS pointer, and not the file itself.', fix: 'Run: git lfs pull' });
}
