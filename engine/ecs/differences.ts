import type { StructField } from './fields.ts';
import { refersToEntity } from './map-leaves.ts';
import type { Field, Fields, Values } from './schema.ts';

/** The fields of `values` that differ from `base`, and of a struct only the parts that do. Written over `base`, they give `values`. */
export function differences(fields: Fields, base: Values, values: Values): Record<string, unknown> {
  const found: Record<string, unknown> = {};
  for (const key in fields) {
    if (isSame(fields[key], base[key], values[key])) continue;
    const struct = values[key] === null ? undefined : structIn(fields[key]);
    found[key] = struct ? differences(struct.fields, (base[key] ?? struct.default) as Values, values[key] as Values) : values[key];
  }
  return found;
}

export function isSame(field: Field, a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (typeof a !== 'object' || typeof b !== 'object' || a === null || b === null) return false;
  // An asset has a key, and so has whatever stands for an entity that is not yet in a world.
  if (field.kind === 'asset' || refersToEntity(field)) return (a as { key: string }).key === (b as { key: string }).key;
  if (field.kind === 'optional') return isSame(field.inner as Field, a, b);
  const struct = structIn(field);
  if (struct) return Object.entries(struct.fields).every(([key, inner]) => isSame(inner, (a as Values)[key], (b as Values)[key]));
  const [ours, theirs] = [a as unknown[], b as unknown[]];
  return ours.length === theirs.length && ours.every((item, i) => isSame(field.inner ?? field, item, theirs[i]));
}

function structIn(field: Field): StructField | undefined {
  if (field.kind === 'optional') return structIn(field.inner as Field);
  return field.kind === 'struct' ? (field as StructField) : undefined;
}
