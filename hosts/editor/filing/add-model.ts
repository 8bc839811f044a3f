import { resolvePath } from '../../../engine/assets/paths.ts';
import type { World } from '../../../engine/ecs/world.ts';
import { Host, type OpenFile } from '../../../systems/assets/host.ts';
import type { Editor } from '../editor.ts';
import { addAt, type Spot } from '../viewport/placing/spot.ts';
import { gatherModel } from './dropped-model.ts';
import type { LevelStore, ModelFiles } from './level-store.ts';

/** Nothing is copied until the model has been found sound. One call must end before the next begins. */
export async function addModel(editor: Editor, store: LevelStore, dropped: readonly File[], spot: Spot): Promise<boolean> {
  const { world, live } = editor;
  const files = await gatherModel(world, dropped, editor.app.disposed);
  const src = await store.addFiles(files);
  const entity = { name: src.replace(/.*\/|\.\w+$/g, ''), Transform: { position: spot.position }, Model: { src } };
  const stopLending = lend(world, resolvePath(live.file, src), files);
  const isAdded = editor.edit(`add ${src}`, (document) => addAt(document, entity, spot));
  await live.settled();
  stopLending();
  return isAdded;
}

/** Has the App read the files from memory for now. Vite does not serve a new file until its watcher has come across it. */
function lend(world: World, model: string, files: ModelFiles): () => void {
  const host = world.resource(Host);
  const lent = new Map(Array.from(files, ([path, blob], place) => [place === 0 ? model : resolvePath(model, path), blob]));
  const open = async (path: string, signal: AbortSignal): Promise<OpenFile> => {
    const blob = lent.get(path);
    return blob ? { size: blob.size, chunks: chunksOf(blob) } : host.open(path, signal);
  };
  world.insertResource(Host, { ...host, open });
  return () => world.insertResource(Host, host);
}

async function* chunksOf(blob: Blob): AsyncGenerator<Uint8Array> {
  yield new Uint8Array(await blob.arrayBuffer());
}
