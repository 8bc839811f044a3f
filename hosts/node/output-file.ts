import { randomUUID } from 'node:crypto';
import { accessSync, chmodSync, constants, realpathSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { TransomError } from '../../engine/error.ts';
import { reasonOf } from './system-error.ts';

/** A file that is checked before the work is done, and then replaced whole or not at all. */
export class OutputFile {
  readonly #name: string;
  readonly #path: string;
  readonly #givenTo: string;

  /** `inputs` are files that must not be written over. `givenTo` is the flag or function that named it. */
  constructor(name: string, inputs: readonly string[], givenTo: string) {
    this.#givenTo = givenTo;
    this.#name = name;
    try {
      this.#path = findTarget(name, inputs);
      accessSync(dirname(this.#path), constants.W_OK);
    } catch (error) {
      throw this.#failure(error);
    }
  }

  /** It keeps the file's permissions. `isStillWanted` has the last word, once the slow part is over, and its answer is returned. */
  write(bytes: Uint8Array, isStillWanted = (): boolean => true): boolean {
    const draft = join(dirname(this.#path), `.${randomUUID()}.tmp`);
    try {
      const mode = statSync(this.#path, { throwIfNoEntry: false })?.mode;
      // Flushed first, or a power cut could leave the new name on an empty file.
      writeFileSync(draft, bytes, { flag: 'wx', flush: true, mode });
      // The umask has been taken from it.
      if (mode !== undefined) chmodSync(draft, mode);
      if (!isStillWanted()) return false;
      renameSync(draft, this.#path);
      return true;
    } catch (error) {
      throw this.#failure(error);
    } finally {
      rmSync(draft, { force: true });
    }
  }

  #failure(cause: unknown): TransomError {
    const message = `Cannot write ${this.#name}: ${reasonOf(cause)}.`;
    return new TransomError(
      { code: 'unwritable-output', message, fix: `Give ${this.#givenTo} a file in a folder that you can write to.` },
      { cause },
    );
  }
}

/** Follows links, because the rename would otherwise replace the link. */
function findTarget(name: string, inputs: readonly string[]): string {
  const existing = statSync(name, { throwIfNoEntry: false });
  if (/[\\/]$/.test(name) || existing?.isFile() === false) throw new Error('it is not an ordinary file');
  if (!existing) return name;
  for (const input of inputs) {
    const other = statSync(input, { throwIfNoEntry: false });
    if (other?.dev === existing.dev && other.ino === existing.ino) throw new Error('this call reads it');
  }
  accessSync(name, constants.W_OK);
  return realpathSync(name);
}
