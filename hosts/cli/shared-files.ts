import { dirname } from 'node:path';
import type { App } from '../../engine/app/app.ts';
import { TransomError } from '../../engine/error.ts';
import { Host, type OpenFile } from '../../systems/assets/host.ts';
import { isAssetIn } from '../node/folder-assets.ts';
import { nodeFiles } from '../node/node-files.ts';
import { openFile } from '../node/open-file.ts';
import { inspectLevel } from './inspect-level.ts';
import { readLevel } from './read-level.ts';

/**
 * The files that the `play` page may have: whatever the level leads to, wherever it is, and for the game's code to name,
 * the assets and levels in the level's folder. That folder may be a whole project, with secrets in it.
 */
export class SharedFiles {
  readonly #level: string;
  readonly #game: string | undefined;
  #named: Promise<Set<string>> | undefined;

  constructor(level: string, game: string | undefined) {
    this.#level = level;
    this.#game = game;
  }

  /** Call it when the level may have changed. */
  refresh(): void {
    this.#named = undefined;
  }

  async open(path: string, signal: AbortSignal): Promise<OpenFile> {
    const folder = dirname(this.#level);
    if ((await isAssetIn(folder, path, signal)) || (await this.#isNamed(path))) return openFile(folder, path, signal);
    const message = "The level does not name it, and there is no such asset in the level's folder.";
    throw new TransomError({ code: 'missing-file', message, fix: 'Correct the path, minding its case, or move the file there.' });
  }

  async #isNamed(path: string): Promise<boolean> {
    this.#named ??= listNamed(this.#level, this.#game);
    return (await this.#named).has(path);
  }
}

async function listNamed(file: string, game: string | undefined): Promise<Set<string>> {
  const paths = new Set<string>();
  function notePaths({ world }: App): void {
    const host = world.resource(Host);
    const open = (path: string, signal: AbortSignal): Promise<OpenFile> => {
      paths.add(path);
      return host.open(path, signal);
    };
    world.insertResource(Host, { ...host, open });
  }
  const level = await readLevel(file);
  await inspectLevel(level, game, nodeFiles({ base: level.folder, pictures: false }), notePaths);
  return paths;
}
