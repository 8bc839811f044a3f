import type { StructField } from '../../../engine/ecs/fields.ts';
import { holds, refersToEntity } from '../../../engine/ecs/map-leaves.ts';
import { type Field, isRecord, type Values } from '../../../engine/ecs/schema.ts';
import type { Entry } from '../document/entry.ts';
import { type JsonPath, valueAt, withValue } from '../document/json-text.ts';
import type { LevelDocument } from '../document/level-document.ts';
import type { Declarations } from './declarations.ts';

/** What a name means. */
export interface Target {
  readonly entry: Entry;
  /** The rest of the name, from its slash, if it means a node of that entry's model. Otherwise it is empty. */
  readonly node: string;
}

/** A relation, or a field of a component, that is written and may hold names. */
export interface Slot {
  readonly path: JsonPath;
  readonly field: Field;
  readonly value: unknown;
}

/** Gives the name that should stand in place of this one. */
export type Redirect = (name: string) => string | null;

export function targetOf(document: LevelDocument, name: unknown): Target | undefined {
  if (typeof name !== 'string') return undefined;
  const entry = document.named(name);
  if (entry) return { entry, node: '' };
  for (let slash = name.indexOf('/'); slash >= 0; slash = name.indexOf('/', slash + 1)) {
    const model = document.named(name.slice(0, slash));
    if (model?.json.Model !== undefined) return { entry: model, node: name.slice(slash) };
  }
  return undefined;
}

/** The row that a name leads to. A model stands for those of its nodes that are not listed. */
export function listedAs(document: LevelDocument, name: unknown): Entry | undefined {
  return document.meant(name) ?? targetOf(document, name)?.entry;
}

export function slotsIn(declared: Declarations, json: unknown): Slot[] {
  return Object.entries(isRecord(json) ? json : {}).flatMap(([name, written]): Slot[] => {
    const type = declared.get(name);
    if (type?.kind === 'relation') return [{ path: [name], field: type.fields.target, value: written }];
    return Object.entries(type?.fields ?? {}).flatMap(([key, field]) => {
      const value = valueAt(written, [key]);
      return value !== undefined && holds(field, refersToEntity) ? { path: [name, key], field, value } : [];
    });
  });
}

/** The level's changes to the nodes of its models, each with its `placed/node`. */
export function nodeChangesOf(document: LevelDocument): [name: string, json: unknown][] {
  const { nodes } = document.header;
  return Object.entries(isRecord(nodes) ? nodes : {});
}

/** The slots whose values the redirect changes, with their new values. */
export function redirectedSlots(declared: Declarations, json: unknown, redirect: Redirect): Slot[] {
  return slotsIn(declared, json).flatMap((slot) => {
    const value = redirected(slot.field, slot.value, redirect);
    return JSON.stringify(value) === JSON.stringify(slot.value) ? [] : { ...slot, value };
  });
}

export function redirectedText(declared: Declarations, { json, text }: Pick<Entry, 'json' | 'text'>, redirect: Redirect): string {
  return redirectedSlots(declared, json, redirect).reduce((written, { path, value }) => withValue(written, path, value), text);
}

/** A level with errors is edited too, so a value may be of any shape. */
function redirected(field: Field | undefined, value: unknown, redirect: Redirect): unknown {
  if (field && refersToEntity(field)) return typeof value === 'string' ? redirect(value) : value;
  if (field?.kind === 'optional') return redirected(field.inner, value, redirect);
  if (field?.kind === 'list' && Array.isArray(value)) return value.map((item) => redirected(field.inner, item, redirect));
  if (field?.kind !== 'struct' || !isRecord(value)) return value;
  const fields: Values = (field as StructField).fields;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, redirected(fields[key] as Field, item, redirect)]));
}
