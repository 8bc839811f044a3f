import { isUrl } from '../../../engine/assets/paths.ts';
import type { World } from '../../../engine/ecs/world.ts';
import { TransomError } from '../../../engine/error.ts';
import { quote } from '../../../engine/suggest.ts';
import { blameFile } from '../../../systems/assets/file-error.ts';
import { loadFile } from '../../../systems/assets/load-file.ts';
import { readFile } from '../../../systems/assets/read-file.ts';
import { isModel } from '../../../systems/levels/open-level.ts';
import type { ModelFiles } from './level-store.ts';
import { DROP_LIMITS } from './protocol.ts';

const AS_ONE_FILE = 'Export it as one .glb file.';

/** Loads the one model among some files as the engine would, which proves it sound and shows which of the others it needs, and where. */
export async function gatherModel(world: World, dropped: readonly File[], signal: AbortSignal): Promise<ModelFiles> {
  const model = findModel(dropped);
  const paths = new Map([[model, model.name]]);
  const read = async (path: string): Promise<Uint8Array> => {
    if (isUrl(path)) return readFile(world, path, signal);
    const file = findPart(dropped, path);
    if ((paths.get(file) ?? path) !== path) throw refusal(`It needs two files named ${quote(file.name)}.`, AS_ONE_FILE);
    paths.set(file, path);
    return new Uint8Array(await file.arrayBuffer());
  };
  await loadFile(world, 'model', model.name, signal, [], read).catch((cause: unknown) => {
    throw blameFile(model.name, cause);
  });
  return new Map(Array.from(paths, ([file, path]) => [path, file]));
}

function findModel(dropped: readonly File[]): File {
  if (dropped.length > DROP_LIMITS.files || dropped.reduce((sum, { size }) => sum + size, 0) > DROP_LIMITS.bytes) {
    const limit = `${DROP_LIMITS.files} files and ${DROP_LIMITS.bytes / 2 ** 20} MiB`;
    throw refusal(`A drop may hold up to ${limit}.`, "Copy the model into the level's folder yourself, and add a Model that names it.");
  }
  const models = dropped.filter(({ name }) => isModel(name));
  if (models.length === 1) return models[0];
  if (models.length > 1) throw refusal(`${models.length} models were dropped at once.`, 'Drop them one at a time.');
  throw refusal('No .glb or .gltf file was dropped.', 'Drop a .glb file, or a .gltf file together with its .bin file and pictures.');
}

/** A drop gives names, and no folders. */
function findPart(dropped: readonly File[], path: string): File {
  if (/^(\.\.\/|\/|[a-z]:)/i.test(path)) throw refusal(`It needs ${quote(path)}, which is outside its own folder.`, AS_ONE_FILE);
  const wanted = path.replace(/.*\//, '').normalize();
  const file = dropped.find(({ name }) => name.normalize() === wanted);
  if (file) return file;
  throw refusal(`It needs ${quote(path)}, which was not dropped with it.`, 'Drop the model together with all its files.');
}

function refusal(message: string, fix: string): TransomError {
  return new TransomError({ code: 'bad-drop', message, fix });
}
