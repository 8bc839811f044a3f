import type { NodeChanges } from '../../../components/model.ts';
import type { Entity, EntityHandle } from '../../../engine/ecs/entity.ts';
import { type LeafVisitor, mapLeaves, refersToEntity } from '../../../engine/ecs/map-leaves.ts';
import { isRecord, requireFields, type Values } from '../../../engine/ecs/schema.ts';
import type { Draft } from '../draft.ts';
import type { Surroundings } from './surroundings.ts';

/** What an amendment replaces is not read at all, as it may name an entity that is no longer there. */
export function withoutAmended(extras: Values, changes: NodeChanges | null): Values {
  if (!changes) return {};
  const kept = { ...extras };
  for (const [{ name }, values] of changes) {
    const written = kept[name];
    kept[name] =
      values && isRecord(written) ? Object.fromEntries(Object.entries(written).filter(([key]) => !isWhole(values, key))) : undefined;
  }
  return kept;
}

/** Of a struct, an amendment may give only a part. */
function isWhole(values: Values, key: string): boolean {
  return key in values && !(isRecord(values[key]) && !('generation' in values[key]));
}

export function amendNode(node: Draft, changes: NodeChanges, surroundings: Surroundings): void {
  const draftOf: LeafVisitor = (value, field) => (refersToEntity(field) ? surroundings.draftOf(value as Entity) : value);
  for (const [type, input] of releaseHandles(changes)) {
    if (input) node.add(type, mapLeaves(type.fields, requireFields(type.fields, input, type.name, node.components.get(type)), '', draftOf));
    else node.components.delete(type);
  }
  node.addRequired();
}

/** With entities in place of handles. A relation whose target has gone is removed. */
export function releaseHandles(changes: NodeChanges): NodeChanges {
  const entityOf: LeafVisitor = (value, field) => (refersToEntity(field) ? (value as EntityHandle).entity : value);
  return new Map(
    Array.from(changes, ([type, held]) => {
      const values = held && mapLeaves(type.fields, held, '', entityOf);
      return [type, type.kind === 'relation' && !values?.target ? null : values];
    }),
  );
}
