import type { Fault } from '../../../engine/error.ts';
import type { Entry, EntryId } from './entry.ts';
import { type JsonPath, valueAt, withValue } from './json-text.ts';
import type { LevelDocument } from './level-document.ts';

/**
 * A version to show in place of one that no world could hold: the same entries, less the fields and components that have errors.
 * A missing file is reported only where it is first named, so a value is left out wherever the same field has it.
 */
export function leaveOutFaults(document: LevelDocument, errors: readonly Fault[]): LevelDocument {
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
