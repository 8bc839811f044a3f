import type { AssetField } from '../ecs/asset-field.ts';
import { holds, mapLeaves } from '../ecs/map-leaves.ts';
import type { Field, Fields, Values } from '../ecs/schema.ts';
import type { Asset } from './asset.ts';

/** Is given a path, the kind of asset wanted there, and the field, as `Material.colorMap.image`. Returns the path to keep. */
export type PathVisitor = (path: string, kind: string, field: string) => string;

export function holdsAssets(field: Field): boolean {
  return holds(field, ({ kind }) => kind === 'asset');
}

/** Visits each path among the values. */
export function mapPaths(fields: Fields, values: Values, name: string, visit: PathVisitor): Values {
  return mapLeaves(fields, values, name, (value, field, place) =>
    field.kind === 'asset' && typeof value === 'string' ? visit(value, (field as AssetField<unknown>).holds, place) : value,
  );
}

/** Visits each asset that the values hold themselves, rather than by its path. */
export function mapAssets(fields: Fields, values: Values, visit: (asset: Asset) => Asset): Values {
  return mapLeaves(fields, values, '', (value, { kind }) =>
    kind === 'asset' && typeof value !== 'string' ? visit(value as Asset) : value,
  );
}
