import type { App } from '../../engine/app/app.ts';
import { TransomError } from '../../engine/error.ts';
import { Host, type OpenFile } from '../../systems/assets/host.ts';
import { isAssetIn } from '../node/folder-assets.ts';
import { openFile } from '../node/open-file.ts';

/**
 * The files that a server's worlds may read: the assets and levels in the level's folder, and whatever the level on disk leads to.
 * A level that comes over the network gains nothing by naming any other.
 */
export class LevelFiles {
  /** What the level on disk leads to, wherever that is. */
  readonly named = new Set<string>();
  readonly #folder: string;

  constructor(folder: string) {
    this.#folder = folder;
  }

  /** A plugin, to follow `nodeFiles` in an App that reads the level on disk. */
  readonly note = ({ world }: App): void => {
    const host = world.resource(Host);
    const open = (path: string, signal: AbortSignal): Promise<OpenFile> => {
      this.named.add(path);
      return host.open(path, signal);
    };
    world.insertResource(Host, { ...host, open });
  };

  /** A plugin, to follow `nodeFiles` in any other App. */
  readonly confine = ({ world }: App): void => {
    const host = world.resource(Host);
    const isDecoder = (path: string): boolean => path === host.decoderPath?.(/\w+\.\w+$/.exec(path)?.[0] ?? '');
    world.insertResource(Host, { ...host, open: (path, signal) => (isDecoder(path) ? host.open(path, signal) : this.#open(path, signal)) });
  };

  /** A level tells of rooms that its players may never be allowed to see. */
  async openForPlayer(path: string, signal: AbortSignal): Promise<OpenFile> {
    const isAllowed = this.named.has(path)
      ? !/\.json$/i.test(path)
      : await isAssetIn(this.#folder, path, signal, { levels: false }).catch(() => false);
    if (!isAllowed) throw missing();
    return openFile(this.#folder, path, signal).catch(() => Promise.reject(missing()));
  }

  async #open(path: string, signal: AbortSignal): Promise<OpenFile> {
    if (this.named.has(path) || (await isAssetIn(this.#folder, path, signal).catch(() => false)))
      return openFile(this.#folder, path, signal);
    throw missing();
  }
}

function missing(): TransomError {
  const message = "There is no such asset in the folder of the server's level.";
  return new TransomError({ code: 'missing-file', message, fix: 'Correct the path, minding its case, or put the file there.' });
}
