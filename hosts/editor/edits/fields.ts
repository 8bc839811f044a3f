import type { ComponentType } from '../../../engine/ecs/component.ts';
import type { EntityField, StructField } from '../../../engine/ecs/fields.ts';
import { holds, refersToEntity } from '../../../engine/ecs/map-leaves.ts';
import { type Field, type Fields, invalidValue, requireFields } from '../../../engine/ecs/schema.ts';
import { type Fault, TransomError } from '../../../engine/error.ts';
import { quote } from '../../../engine/suggest.ts';
import type { LevelResource } from '../../../systems/levels/level-resources.ts';
import type { Entry, EntryId } from '../document/entry.ts';
import { type JsonPath, valueAt } from '../document/json-text.ts';
import type { LevelDocument } from '../document/level-document.ts';
import { targetOf } from './references.ts';

/**
 * Writes a field, or a part of a struct, as a level has it: an entity is its name. `undefined` goes back to the default.
 * A relation has the one field `target`, and without that it is removed.
 */
export function setField(document: LevelDocument, id: EntryId, type: ComponentType, path: JsonPath, value: unknown): LevelDocument {
  const place = type.kind === 'relation' ? [type.name] : [type.name, ...path];
  if (value === undefined || (value === null && type.kind === 'relation')) return document.with(id, place, undefined);
  const field = fieldAt(type.fields, path);
  if (refersToEntity(field) && value !== null) requireTarget(document, document.require(id), field as EntityField, place, value);
  else requireValid(field, place, value);
  return document.with(id, place, value);
}

/** Likewise, in the level's `resources`. What is left empty is taken out. */
export function setSetting(document: LevelDocument, type: LevelResource, path: JsonPath, value: unknown): LevelDocument {
  const place = ['resources', type.name, ...path];
  if (value !== undefined) requireValid(fieldAt(type.fields, path), place, value);
  let written = document.withHeader(place, value);
  for (let outer = place.slice(0, -1); outer.length > 0; outer = outer.slice(0, -1)) {
    if (value === undefined && JSON.stringify(valueAt(written.header, outer)) === '{}') written = written.withHeader(outer, undefined);
  }
  return written;
}

function fieldAt(fields: Fields, [key, ...rest]: JsonPath): Field {
  // For the engine's own words on a field that it does not have.
  requireFields(fields, { [key]: undefined }, 'The component');
  const field = fields[key];
  return rest.length === 0 ? field : fieldAt(((field.inner ?? field) as StructField).fields, rest);
}

function requireValid(field: Field, place: JsonPath, value: unknown): void {
  const faults: Fault[] = [];
  if (!holds(field, refersToEntity)) field.parse(value, place.join('.'), faults);
  if (faults.length > 0) throw new TransomError(faults[0]);
}

function requireTarget(document: LevelDocument, owner: Entry, { acyclic }: EntityField, place: JsonPath, name: unknown): void {
  const target = targetOf(document, name);
  if (!target) throw new TransomError({ ...invalidValue(place.join('.'), name, 'the name of an entity'), code: 'unknown-entity' });
  const chain = new Set(acyclic ? [target.entry] : []);
  for (const entry of chain) chain.add(targetOf(document, valueAt(entry.json, place))?.entry ?? entry);
  if (!chain.has(owner)) return;
  const message = `From ${quote(name)}, it would lead back to where it starts.`;
  throw new TransomError({ code: 'relation-cycle', field: place.join('.'), message, fix: 'Choose another entity.' });
}
