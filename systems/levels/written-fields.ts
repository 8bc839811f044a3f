import { field, type StructField } from '../../engine/ecs/fields.ts';
import { holds, isReference, refersToEntity } from '../../engine/ecs/map-leaves.ts';
import type { Field, Fields } from '../../engine/ecs/schema.ts';
import type { EmbeddedAssets } from './embedded-assets.ts';
import type { Names } from './names.ts';

/** The fields as a level writes them: an entity field takes a name and gives a draft, and an asset field may name an embedded asset. */
export function writtenFields(fields: Fields, names: Names, assets: EmbeddedAssets | undefined): Fields {
  const rewrite = (plain: Field): Field => {
    if (!holds(plain, isReference)) return plain;
    return { ...plain, parse: parserOf(plain) };
  };
  const parserOf = (plain: Field): Field['parse'] => {
    if (refersToEntity(plain)) return (input, path, faults) => (input === null ? null : names.resolve(input, path, faults));
    if (plain.kind === 'asset')
      return (input, path, faults) => plain.parse(assets ? assets.resolve(input, path, faults) : input, path, faults);
    if (plain.kind === 'struct') return field.struct(writtenFields((plain as StructField).fields, names, assets), plain).parse;
    return field[plain.kind as 'list' | 'optional'](rewrite(plain.inner as Field), plain).parse as Field['parse'];
  };
  return Object.fromEntries(Object.entries(fields).map(([key, plain]) => [key, rewrite(plain)]));
}
