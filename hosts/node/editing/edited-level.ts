import { existsSync, lstatSync, readFileSync, realpathSync, type Stats, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { keyOf } from '../../../engine/assets/asset.ts';
import { TransomError } from '../../../engine/error.ts';
import { LEVEL_FORMAT } from '../../../systems/levels/format.ts';
import { LEVEL_LIMITS } from '../../../systems/levels/limits.ts';
import { levelText } from '../../../systems/saves/level-text.ts';
import type { Stored } from '../../editor/filing/level-store.ts';
import { ABSENT } from '../../editor/filing/protocol.ts';
import { ASSET_ENDING, isPlainlyInside } from '../folder-assets.ts';
import { findFile } from '../open-file.ts';
import { OutputFile } from '../output-file.ts';
import { reasonOf } from '../system-error.ts';
import { requireLevel } from './require-level.ts';

/** The file of a level that is being edited. Every call is synchronous, so that no other request can come between a check and a write. */
export class EditedLevel {
  readonly identity: string;
  /** A real path. The level's own paths are relative to it. */
  readonly folder: string;
  readonly #name: string;
  /** Where the name led at the start. A link that the author chose is followed, and one that turns up later is not. */
  readonly #target: string;
  readonly #blank: Uint8Array;
  #latest: { readonly stamp: string; readonly stored: Stored } | undefined;

  /** `entities` are what the level starts as while the file does not exist. Its folder must. */
  constructor(file: string, entities: readonly object[] = []) {
    this.#name = basename(file);
    try {
      this.folder = realpathSync(dirname(file));
      this.#target = this.#findTarget();
    } catch (cause) {
      throw unreadable(file, cause, 'Give the path of a level, or of a new file in a folder that exists.');
    }
    this.identity = keyOf(new TextEncoder().encode(this.#target));
    this.#blank = new TextEncoder().encode(levelText({ format: LEVEL_FORMAT, entities }));
  }

  /** It costs next to nothing while the file stands still. */
  read(): Stored {
    try {
      if (this.#findTarget() !== this.#target) throw new Error('it has come to lead to another file');
      const stats = statSync(this.#target, { throwIfNoEntry: false });
      if (!stats) return { identity: this.identity, version: ABSENT, bytes: this.#blank };
      if (!stats.isFile()) throw new Error('it is not an ordinary file');
      if (stats.size > LEVEL_LIMITS.bytes) throw new Error(`it is larger than the limit of ${LEVEL_LIMITS.bytes / 2 ** 20} MiB`);
      const stamp = stampOf(stats);
      if (this.#latest?.stamp === stamp) return this.#latest.stored;
      const bytes = readFileSync(this.#target);
      this.#latest = { stamp, stored: { identity: this.identity, version: keyOf(bytes), bytes } };
      return this.#latest.stored;
    } catch (cause) {
      throw unreadable(this.#name, cause, 'Put the level back, or start the editor again.');
    }
  }

  /** Gives the new version, or nothing if the file is no longer at the one to be replaced. */
  write(bytes: Uint8Array, replacedVersion: string): string | undefined {
    requireLevel(bytes, this.#name);
    const isUnchanged = (): boolean => {
      // Two writes within one tick of the disk's clock can have the same stamp.
      this.#latest = undefined;
      return this.read().version === replacedVersion;
    };
    return isUnchanged() && new OutputFile(this.#target, [], 'the editor').write(bytes, isUnchanged) ? keyOf(bytes) : undefined;
  }

  /** `null` for whatever is not an asset in the level's folder. */
  stampOfAsset(path: string): string | null {
    try {
      const file = realpathSync(findFile(this.folder, path));
      return ASSET_ENDING.test(file) && isPlainlyInside(this.folder, file) ? stampOf(statSync(file)) : null;
    } catch {
      return null;
    }
  }

  #findTarget(): string {
    const path = join(this.folder, this.#name);
    if (existsSync(path)) return realpathSync(path);
    if (lstatSync(path, { throwIfNoEntry: false })) throw new Error('it is a link to nothing');
    return path;
  }
}

function stampOf({ ino, size, mtimeMs, ctimeMs }: Stats): string {
  return [ino, size, mtimeMs, ctimeMs].join();
}

function unreadable(file: string, cause: unknown, fix: string): TransomError {
  return new TransomError({ code: 'unreadable-level', message: `Cannot read ${file}: ${reasonOf(cause)}.`, fix }, { cause });
}
