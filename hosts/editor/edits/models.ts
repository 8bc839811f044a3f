import { resolvePath } from '../../../engine/assets/paths.ts';
import type { Entry } from '../document/entry.ts';
import { valueAt } from '../document/json-text.ts';
import type { LevelDocument } from '../document/level-document.ts';
import { nodeChangesOf, targetOf } from './references.ts';

/** The entries that place the file at `path`, in a level that is at `file`. */
export function modelsOf(document: LevelDocument, file: string, path: string | undefined): Entry[] {
  return document.entries.filter(({ json }) => {
    const src = valueAt(json, ['Model', 'src']);
    return typeof src === 'string' && resolvePath(file, src) === path;
  });
}

/** The keys of `nodes` that speak of this model, whether or not its file has such nodes. */
export function changedNodesOf(document: LevelDocument, { id }: Entry): string[] {
  return nodeChangesOf(document).flatMap(([name]) => (targetOf(document, name)?.entry.id === id ? name : []));
}

/** They are again as their model's file has them. */
export function revertNodes(document: LevelDocument, names: readonly string[]): LevelDocument {
  const rest = names.reduce((written, name) => written.withHeader(['nodes', name], undefined), document);
  return rest !== document && nodeChangesOf(rest).length === 0 ? rest.withHeader(['nodes'], undefined) : rest;
}
