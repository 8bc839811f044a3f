import { LoadedAssets } from '../../../components/assets.ts';
import { isUrl } from '../../../engine/assets/paths.ts';
import { blameFile } from '../../../systems/assets/file-error.ts';
import { Library } from '../../../systems/assets/library.ts';
import { loadFile } from '../../../systems/assets/load-file.ts';
import type { Editor } from '../editor.ts';
import type { LevelStore } from './level-store.ts';

/** Loads a model, picture or sound again when its file changes in the level's folder. One that has gone bad stays as it was. */
export class AssetWatch {
  readonly #editor: Editor;
  readonly #store: LevelStore;
  #stamps = new Map<string, string | null>();

  constructor(editor: Editor, store: LevelStore) {
    this.#editor = editor;
    this.#store = store;
  }

  async look(): Promise<void> {
    const folder = this.#editor.live.file.replace(/[^/]*$/, '');
    const paths = [...this.#editor.world.resource(LoadedAssets).keys()].filter((path) => !isUrl(path) && path.startsWith(folder));
    const stamps = paths.length > 0 ? await this.#store.stampsOf(paths.map((path) => path.slice(folder.length))) : [];
    const changed = paths.filter((path, place) => stamps[place] && this.#stamps.has(path) && this.#stamps.get(path) !== stamps[place]);
    this.#stamps = new Map(paths.map((path, place) => [path, stamps[place]]));
    for (const path of changed) await this.#reload(path).catch((cause: unknown) => this.#editor.report(blameFile(path, cause)));
  }

  async #reload(path: string): Promise<void> {
    const { world, app } = this.#editor;
    const [library, loaded] = [world.resource(Library), world.resource(LoadedAssets)];
    const file = library.find(loaded.get(path)?.kind ?? '', path);
    if (!file) return;
    const asset = await loadFile(world, file.kind, path, app.disposed, []);
    if (library.find(file.kind, path) !== file || asset.key === file.asset?.key) return;
    library.replace(file, asset);
    this.#editor.tell(`${path} has changed on disk, and was loaded again.`);
    await this.#editor.live.placeAfresh(path);
  }
}
