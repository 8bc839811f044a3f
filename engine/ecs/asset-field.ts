import type { Asset } from '../assets/asset.ts';
import { valueColumn } from './column.ts';
import { type FieldOptions, leaf } from './fields.ts';
import { type Field, isRecord } from './schema.ts';

export interface AssetField<Value> extends Field<Value | null, Value | null, (Value | null)[]> {
  /** The `kind` of asset that it holds. */
  readonly holds: string;
}

/** How a save names an asset that it holds. */
const EMBEDDED = { type: 'object', properties: { asset: { type: 'string' } }, required: ['asset'] };

/** An asset, the path of a file to load it from, or `null`. */
export function assetField<Loaded extends Asset>(holds: Loaded['kind'], options: FieldOptions = {}): AssetField<Loaded | string> {
  const isPath = (input: unknown): boolean => typeof input === 'string' && input.trim() !== '';
  return holder(holds, options, 'the path of a file, or null', { anyOf: [{ type: ['string', 'null'] }, EMBEDDED] }, isPath);
}

/** An asset that only code can give, or `null`. */
export function madeAssetField<Made extends Asset>(holds: Made['kind'], options: FieldOptions = {}): AssetField<Made> {
  return holder(holds, options, `null or, in code, a ${holds}`, { anyOf: [{ type: 'null' }, EMBEDDED] }, () => false);
}

function holder<Value>(
  holds: string,
  options: FieldOptions,
  expects: string,
  jsonSchema: Record<string, unknown>,
  isPath: (input: unknown) => boolean,
): AssetField<Value> {
  // Assets are frozen, which nothing read from a level is.
  const isAsset = (input: unknown): boolean => isRecord(input) && input.kind === holds && Object.isFrozen(input);
  const accept = (input: unknown): Value | null | undefined =>
    input === null || isPath(input) || isAsset(input) ? (input as Value | null) : undefined;
  const layout = valueColumn<Value | null>();
  return {
    ...leaf<Value | null, Value | null, (Value | null)[]>(null, options, { kind: 'asset', expects, jsonSchema, layout }, accept),
    holds,
  };
}
