// A node of a model is edited as if the level listed it. What then differs from the model's file is written in the level's `nodes`.
import { isRecord, type Values } from '../../../engine/ecs/schema.ts';
import { levelComponents } from '../../../systems/levels/format.ts';
import { type Entry, entryOf, type ListedNode } from './entry.ts';
import { lineOf, valueAt } from './json-text.ts';

/** `amendment` is what `nodes` has under its name. */
export function nodeEntryOf(node: ListedNode, name: string, amendment: unknown): Entry {
  const changes = Object.entries(isRecord(amendment) ? amendment : {});
  const components = changes.map(([key, value]) => [key, value === null ? undefined : merged(node.given[key], value)]);
  return { ...entryOf(node.id, lineOf({ name, ...node.given, ...Object.fromEntries(components) }), { lead: '', trail: '' }), node };
}

/** What `nodes` must say of one component for the node to have it as `wanted`. Nothing if the file has it so. */
export function amendmentTo({ given }: ListedNode, name: string, wanted: unknown): unknown {
  if (wanted === undefined) return given[name] === undefined ? undefined : null;
  return difference(given[name], wanted, levelComponents().find((type) => type.name === name)?.defaults);
}

function merged(under: unknown, over: unknown): unknown {
  if (!isRecord(under) || !isRecord(over)) return over;
  return { ...under, ...Object.fromEntries(Object.entries(over).map(([key, value]) => [key, merged(valueAt(under, [key]), value)])) };
}

/** Leaving a field out would bring back the file's, so its default is written. */
function difference(given: unknown, wanted: unknown, blank: unknown): unknown {
  if (wanted === undefined) return blank;
  if (!isRecord(given) || !isRecord(wanted)) return JSON.stringify(given) === JSON.stringify(wanted) ? undefined : wanted;
  const fields = Object.keys({ ...given, ...wanted }).flatMap((key) => {
    const value = difference(valueAt(given, [key]), valueAt(wanted, [key]), valueAt(blank, [key]));
    return value === undefined ? [] : [[key, value]];
  });
  return fields.length > 0 ? (Object.fromEntries(fields) as Values) : undefined;
}
