import type { AssetField } from '../ecs/asset-field.ts';
import type { StructField } from '../ecs/fields.ts';
import type { Field, Fields, Values } from '../ecs/schema.ts';

/** Is given a path, the kind of asset wanted there, and the field, as `Material.colorMap.image`. Returns the path to keep. */
export type PathVisitor = (path: string, kind: string, field: string) => string;

export function holdsAssets(field: Field): boolean {
  if (field.kind === 'struct') return Object.values((field as StructField).fields).some(holdsAssets);
  return field.inner ? holdsAssets(field.inner) : field.kind === 'asset';
}

/** Visits each path among the values, however deep. It copies only what holds a path that the visitor changes. */
export function mapPaths(fields: Fields, values: Values, name: string, visit: PathVisitor): Values {
  let mapped = values;
  for (const key in values) {
    const value = mapValue(fields[key], values[key], name, key, visit);
    if (value !== values[key]) mapped = Object.freeze({ ...mapped, [key]: value });
  }
  return mapped;
}

function mapValue(field: Field, value: unknown, owner: string, key: string, visit: PathVisitor): unknown {
  if (value === null) return value;
  switch (field.kind) {
    case 'asset':
      return typeof value === 'string' ? visit(value, (field as AssetField<unknown>).holds, `${owner}.${key}`) : value;
    case 'optional':
      return mapValue(field.inner as Field, value, owner, key, visit);
    case 'struct':
      return mapPaths((field as StructField).fields, value as Values, `${owner}.${key}`, visit);
    case 'list':
      return holdsAssets(field) ? mapItems(field.inner as Field, value as unknown[], owner, key, visit) : value;
    default:
      return value;
  }
}

function mapItems(field: Field, items: readonly unknown[], owner: string, key: string, visit: PathVisitor): readonly unknown[] {
  const mapped = items.map((item, i) => mapValue(field, item, owner, `${key}[${i}]`, visit));
  return mapped.every((item, i) => item === items[i]) ? items : Object.freeze(mapped);
}
