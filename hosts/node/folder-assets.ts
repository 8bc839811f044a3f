import { realpath } from 'node:fs/promises';
import { isAbsolute, relative, sep } from 'node:path';
import { buffer } from 'node:stream/consumers';
import type { OpenFile } from '../../systems/assets/host.ts';
import { LEVEL_LIMITS } from '../../systems/levels/limits.ts';
import { findFile, openFile } from './open-file.ts';

export const ASSET_ENDING = /\.(png|jpe?g|webp|ktx2|hdr|gltf|glb|bin|wav|ogg|opus|mp3|flac|m4a)$/i;

/** Whether a path leads, past any links, to an asset or a level in or below the folder, by no name that begins with a dot. */
export async function isAssetIn(folder: string, path: string, signal: AbortSignal, { levels = true } = {}): Promise<boolean> {
  const file = await realpath(findFile(folder, path)).catch(() => null);
  if (!file || !isPlainlyInside(await realpath(folder), file)) return false;
  return ASSET_ENDING.test(file) || (levels && /\.json$/i.test(file) && isLevel(await openFile(folder, path, signal)));
}

/** Both must be real paths, with no link in them. */
export function isPlainlyInside(folder: string, file: string): boolean {
  const inside = relative(folder, file);
  return !isAbsolute(inside) && !inside.split(sep).some((step) => step.startsWith('.'));
}

/** It goes by the keys and does not parse, so that the page can report a slip in the level's syntax. */
async function isLevel({ size, chunks }: OpenFile): Promise<boolean> {
  if (size > LEVEL_LIMITS.bytes) return false;
  const text = await buffer(chunks);
  return text.includes('"format"') && text.includes('"entities"');
}
