import { PortalLink } from '../../../../components/portal.ts';
import { field, type StructField } from '../../../../engine/ecs/fields.ts';
import type { Values } from '../../../../engine/ecs/schema.ts';
import type { EntryId } from '../../document/entry.ts';
import { valueAt } from '../../document/json-text.ts';
import type { LevelDocument } from '../../document/level-document.ts';
import { linkScaleOf, setLinkScale } from '../../edits/aperture-size.ts';
import { setField } from '../../edits/fields.ts';
import { linkOf } from '../../edits/link-of.ts';
import { link, setLinkOptions, unlink } from '../../edits/links.ts';
import { labelOf } from '../../edits/names.ts';
import { tidy } from '../../edits/pose.ts';
import { Binding, type Store } from './binding.ts';

const FIELDS = {
  ...PortalLink.fields,
  scale: field.number(1, { above: 0, doc: 'How many times as large things come out. Setting it resizes the other end.' }),
};

/** An aperture's link as if it were written on this end, with its scale as one more field. */
export function bindPortal(document: LevelDocument, id: EntryId): Binding {
  const store: Store = (path, update) => (latest) => write(latest, id, path[0], update(read(latest, id)[path[0]]));
  return new Binding('Portal', { kind: 'struct', fields: FIELDS, default: {} } as unknown as StructField, [read(document, id)], store);
}

/** It leaves out what is at its default, as a level would. */
function read(document: LevelDocument, id: EntryId): Values {
  const { exit, ...options } = linkOf(document, id) ?? {};
  const to = exit ? (exit.key ?? labelOf(exit)) : valueAt(document.require(id).json, ['PortalLink', 'to']);
  const values = { to, ...options, scale: tidy(linkScaleOf(document, id) ?? 1) };
  return Object.fromEntries(Object.entries(values).filter(([key, value]) => value !== valueAt(FIELDS, [key, 'default'])));
}

function write(document: LevelDocument, id: EntryId, key: string, written: unknown): LevelDocument {
  const value = written ?? valueAt(FIELDS, [key, 'default']);
  if (key === 'scale') return setLinkScale(document, id, value as number);
  if (key !== 'to') return setLinkOptions(document, id, { [key]: value });
  if (value === null) return unlink(document, id);
  const exit = document.meant(value);
  return exit ? link(document, id, exit.id) : setField(unlink(document, id), id, PortalLink, ['to'], value);
}
