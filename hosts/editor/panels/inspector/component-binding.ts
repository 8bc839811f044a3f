import { Aperture } from '../../../../components/portal.ts';
import { InRoom } from '../../../../components/room.ts';
import { ChildOf } from '../../../../components/transform.ts';
import { Wire } from '../../../../components/wiring.ts';
import type { ComponentType } from '../../../../engine/ecs/component.ts';
import type { StructField } from '../../../../engine/ecs/fields.ts';
import { type Field, type Fields, invalidValue, isRecord } from '../../../../engine/ecs/schema.ts';
import type { World } from '../../../../engine/ecs/world.ts';
import type { LevelResource } from '../../../../systems/levels/level-resources.ts';
import type { Entry, EntryId } from '../../document/entry.ts';
import { type JsonPath, valueAt } from '../../document/json-text.ts';
import type { LevelDocument } from '../../document/level-document.ts';
import { resizeAperture } from '../../edits/aperture-size.ts';
import { roomOfEntry } from '../../edits/family.ts';
import { setField, setSetting } from '../../edits/fields.ts';
import { targetOf } from '../../edits/references.ts';
import { reparent } from '../../edits/reparent.ts';
import { Binding, type Store } from './binding.ts';

/** A component as a struct. It shows the last of the entries, and changes them all. */
export function bindComponent(world: World, entries: readonly Entry[], type: ComponentType): Binding {
  const writtenIn = ({ json }: Entry): unknown => (type.kind === 'relation' ? { target: json[type.name] } : json[type.name]);
  const store: Store = (path, update) => (document) =>
    entries.reduce((next, { id }) => write(world, next, id, type, path, update(valueAt(writtenIn(next.require(id)), path))), document);
  return new Binding(type.name, structOf(type.fields), entries.map(writtenIn), store);
}

/** What the level leaves out stays as the world has it, so that stands for the default. */
export function bindSettings(world: World, document: LevelDocument, type: LevelResource): Binding {
  const place = ['resources', type.name];
  const present = type.read(world);
  const fields = Object.fromEntries(Object.entries(type.fields).map(([key, field]) => [key, { ...field, default: present[key] }]));
  const store: Store = (path, update) => (next) => setSetting(next, type, path, update(valueAt(next.header, [...place, ...path])));
  return new Binding(type.name, structOf(fields), [valueAt(document.header, place)], store);
}

/** Stands for a field that is not declared. No value fits it. */
export const STRAY = {
  kind: 'string',
  doc: 'There is no such field.',
  parse: (input, path, faults) => faults.push(invalidValue(path, input, 'nothing here')),
} as Field;

/** The keys that are written in a struct and that it does not declare. */
export function strayKeysOf({ field, written }: Binding): string[] {
  return Object.keys(isRecord(written) ? written : {}).filter((key) => !Object.hasOwn((field as StructField).fields, key));
}

/** `field.struct` would refuse the entity fields. */
function structOf(fields: Fields): Field {
  return { kind: 'struct', fields, default: {}, doc: '' } as StructField;
}

/** A few fields take others along, so that the level stays right. */
function write(world: World, document: LevelDocument, id: EntryId, type: ComponentType, path: JsonPath, value: unknown): LevelDocument {
  const [key] = path;
  const target = document.meant(value);
  if (type === Aperture && ['width', 'height', 'shape'].includes(key)) {
    const resized = resizeAperture(document, id, { [key]: value ?? valueAt(type.defaults, path) });
    return setField(resized, id, type, path, value);
  }
  if ((type === ChildOf || type === InRoom) && (target || !targetOf(document, value))) {
    const room = type === ChildOf ? roomOfEntry(document, document.require(id)) : undefined;
    return reparent(world, document, [id], (target ?? room)?.id);
  }
  const written = setField(document, id, type, path, value);
  if (type !== Wire || key !== 'target' || !target) return written;
  const sends = target.json.ArrivalPoint !== undefined;
  const hasSent = valueAt(document.require(id).json, ['Wire', 'action']) === 'send';
  return sends === hasSent ? written : setField(written, id, Wire, ['action'], sends ? 'send' : undefined);
}
