import type { StructField } from './fields.ts';
import { type Field, type Fields, isRecord, type Values } from './schema.ts';

/** Is given a value that stands for something else, and where it is, as `Material.colorMap.image`. Returns what to put there. */
export type LeafVisitor = (value: unknown, field: Field, path: string) => unknown;

export function refersToEntity({ kind }: Field): boolean {
  return kind === 'entity' || kind === 'entityId';
}

export function holds(field: Field, isWanted: (leaf: Field) => boolean): boolean {
  if (field.kind === 'struct') return Object.values((field as StructField).fields).some((inner) => holds(inner, isWanted));
  return field.inner ? holds(field.inner, isWanted) : isWanted(field);
}

export function isReference(field: Field): boolean {
  return field.kind === 'asset' || refersToEntity(field);
}

/** Visits each asset and entity among valid values, however deep, but no `null`. It copies only what the visitor changes. */
export function mapLeaves(fields: Fields, values: Values, name: string, visit: LeafVisitor): Values {
  let mapped = values;
  for (const key in values) {
    const value = mapValue(fields[key], values[key], name, key, visit);
    if (value !== values[key]) mapped = Object.freeze({ ...mapped, [key]: value });
  }
  return mapped;
}

function mapValue(field: Field, value: unknown, owner: string, key: string, visit: LeafVisitor): unknown {
  if (value === null || value === undefined) return value;
  if (isReference(field)) return visit(value, field, `${owner}.${key}`);
  if (field.kind === 'optional') return mapValue(field.inner as Field, value, owner, key, visit);
  if (field.kind === 'struct' && isRecord(value)) return mapLeaves((field as StructField).fields, value, `${owner}.${key}`, visit);
  if (field.kind !== 'list' || !holds(field, isReference)) return value;
  const items = value as readonly unknown[];
  const mapped = items.map((item, i) => mapValue(field.inner as Field, item, owner, `${key}[${i}]`, visit));
  return mapped.every((item, i) => item === items[i]) ? items : Object.freeze(mapped);
}
