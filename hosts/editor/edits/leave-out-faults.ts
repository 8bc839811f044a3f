import type { LevelFault } from '../../../systems/levels/level-fault.ts';
import type { Entry, EntryId } from '../document/entry.ts';
import { type JsonPath, valueAt, withValue } from '../document/json-text.ts';
import type { LevelDocument } from '../document/level-document.ts';
import { changedNodesOf, modelsOf, revertNodes } from './models.ts';

/**
 * A version to show in place of one that no world could hold: the same entries, less the fields and components that have errors.
 * A missing file is reported only where it is first named, so a value is left out wherever the same field has it.
 */
export function leaveOutFaults(document: LevelDocument, file: string, errors: readonly LevelFault[]): LevelDocument {
  const models = errors.flatMap((error) => modelsBlamed(document, file, error));
  if (models.length > 0) return leaveOutOfModels(document, models);
  const texts = new Map<EntryId, string>();
  let rest = document;
  for (const { entity, field = '' } of errors) {
    const culprit = typeof entity === 'number' ? document.entries[entity] : document.named(entity ?? '');
    const path = culprit ? pathTo(field, culprit.json, 2) : pathTo(field, document.header, 3);
    if (path.length === 0) continue;
    if (!culprit) rest = rest.withHeader(path, undefined);
    else for (const { id, text } of alike(document, culprit, path)) texts.set(id, withValue(texts.get(id) ?? text, path, undefined));
  }
  return rest.withTexts(texts);
}

/** Those whose nodes cannot be placed as their file and the level's `nodes` have them. */
function modelsBlamed(document: LevelDocument, file: string, fault: LevelFault): Entry[] {
  if (fault.file !== file) return modelsOf(document, file, fault.file);
  const model = fault.code === 'unknown-node' && fault.field === 'Model.src' && document.meant(fault.entity);
  return model ? [model] : [];
}

/** A new export may not suit the level's changes to it, so those go first. */
function leaveOutOfModels(document: LevelDocument, models: readonly Entry[]): LevelDocument {
  const changed = models.flatMap((model) => changedNodesOf(document, model));
  if (changed.length > 0) return revertNodes(document, changed);
  return models.reduce((rest, { id }) => rest.with(id, ['Model', 'src'], undefined), document);
}

/** As far along a fault's field as is written, up to `depth` keys. A key may have dots of its own. */
function pathTo(field: string, json: unknown, depth: number): JsonPath {
  const keys = depth > 0 && typeof json === 'object' ? Object.keys(json ?? {}) : [];
  const key = keys.find((one) => field === one || field.startsWith(`${one}.`) || field.startsWith(`${one}[`));
  return key === undefined ? [] : [key, ...pathTo(field.slice(key.length + 1), valueAt(json, [key]), depth - 1)];
}

/** Of those that share a name, the first keeps it. */
function alike({ entries }: LevelDocument, culprit: Entry, path: JsonPath): Entry[] {
  const value = JSON.stringify(valueAt(culprit.json, path));
  const all = entries.filter(({ json }) => JSON.stringify(valueAt(json, path)) === value);
  return path[0] === 'name' && all.length > 1 ? all.slice(1) : all;
}
