import { AssetLoaders } from '../../components/assets.ts';
import type { Asset } from '../../engine/assets/asset.ts';
import type { LoadContext } from '../../engine/assets/loader.ts';
import { labelOf, resolveUri } from '../../engine/assets/paths.ts';
import type { World } from '../../engine/ecs/world.ts';
import { type Fault, TransomError } from '../../engine/error.ts';
import { aboutFile } from './file-error.ts';
import { readDecoder } from './read-decoder.ts';
import { readFile } from './read-file.ts';

/** Reads a file and gives it to the loader for its kind. `read` is for one that is not where the App's files are. */
export async function loadFile(
  world: World,
  kind: string,
  path: string,
  signal: AbortSignal,
  warnings: Fault[],
  read = (file: string): Promise<Uint8Array> => readFile(world, file, signal),
): Promise<Asset> {
  const fetchLoader = world.resource(AssetLoaders).get(kind);
  if (!fetchLoader) {
    throw new TransomError({ code: 'no-loader', message: `Nothing in this App loads a ${kind}.`, fix: `Add ${kind}Plugin to it.` });
  }
  const context: LoadContext = {
    path: labelOf(path),
    signal,
    read: (uri) => read(resolveUri(path, uri)),
    decodePicture: async (bytes, name) => (await import('./pictures/decode-picture.ts')).decodePicture(world, bytes, name),
    readDecoder: (name) => readDecoder(world, name),
    warn: (fault) => warnings.push(aboutFile(path, fault)),
  };
  const [load, bytes] = await Promise.all([fetchLoader(), read(path)]);
  signal.throwIfAborted();
  return load(bytes, context);
}
