import { closeSync, lstatSync, mkdirSync, openSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, parse } from 'node:path';
import { TransomError } from '../../../engine/error.ts';
import { quote } from '../../../engine/suggest.ts';
import { isModel } from '../../../systems/levels/open-level.ts';
import { DROP_LIMITS } from '../../editor/filing/protocol.ts';
import { ASSET_ENDING } from '../folder-assets.ts';
import { reasonOf } from '../system-error.ts';

export type DroppedFile = readonly [path: string, bytes: Uint8Array];

/** A name that is empty or begins with a dot, or has a character that some system gives a meaning to. */
const UNSAFE_STEP = /^$|^\.|[\\:\p{Cc}]/u;

/**
 * Copies a model, which is first, and its files into a folder, all or none, and gives the model's path there. A file that is there
 * already is used if it has the same bytes. If not, a lone model takes another name, and one with files a folder of its own.
 */
export function storeModel(folder: string, files: readonly DroppedFile[]): string {
  requireModel(files);
  const { name, ext } = parse(files[0][0]);
  let placed = files;
  for (let count = 2; placed.some((file) => standingOf(folder, file) === 'taken'); count++) {
    placed = files.map(([path, bytes]) => [files.length === 1 ? `${name}-${count}${ext}` : `${name}-${count}/${path}`, bytes]);
  }
  writeAll(
    folder,
    placed.filter((file) => standingOf(folder, file) === 'free'),
  );
  return placed[0][0];
}

function requireModel(files: readonly DroppedFile[]): void {
  if (files.length > DROP_LIMITS.files) throw refusal(`A drop may hold up to ${DROP_LIMITS.files} files.`);
  if (files.length === 0 || !isModel(files[0][0])) throw refusal('No .glb or .gltf file was dropped.');
  for (const [path] of files) {
    if (path.split('/').some((step) => UNSAFE_STEP.test(step))) throw refusal(`${quote(path)} is not a plain path in the level's folder.`);
    if (!ASSET_ENDING.test(path)) throw refusal(`${quote(path)} is not named as a model, a .bin file or a picture is.`);
  }
}

/** A link counts as taken wherever it leads, so nothing is ever written through one. */
function standingOf(folder: string, [path, bytes]: DroppedFile): 'free' | 'same' | 'taken' {
  const steps = path.split('/');
  for (let depth = 1; ; depth++) {
    const stats = lstatSync(join(folder, ...steps.slice(0, depth)), { throwIfNoEntry: false });
    if (!stats) return 'free';
    if (depth < steps.length && stats.isDirectory()) continue;
    const isAlike = depth === steps.length && stats.isFile() && stats.size === bytes.length;
    return isAlike && readFileSync(join(folder, path)).equals(bytes) ? 'same' : 'taken';
  }
}

function writeAll(folder: string, files: readonly DroppedFile[]): void {
  const made: string[] = [];
  for (const [path, bytes] of files) {
    try {
      const file = join(folder, path);
      const outermost = mkdirSync(dirname(file), { recursive: true });
      if (outermost) made.push(outermost);
      closeSync(openSync(file, 'wx'));
      made.push(file);
      writeFileSync(file, bytes, { flush: true });
    } catch (cause) {
      for (const each of made) rmSync(each, { recursive: true, force: true });
      const fault = { code: 'unwritable-output', message: `Cannot write ${path}: ${reasonOf(cause)}.` };
      throw new TransomError({ ...fault, fix: "Check that the level's folder can be written to, and has room." }, { cause });
    }
  }
}

function refusal(message: string): TransomError {
  return new TransomError({ code: 'bad-drop', message, fix: 'Rename it, or export the model as one .glb file.' });
}
