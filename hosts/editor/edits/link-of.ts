import { PortalLink } from '../../../components/portal.ts';
import type { ValuesOf } from '../../../engine/ecs/schema.ts';
import type { Entry, EntryId } from '../document/entry.ts';
import { valueAt } from '../document/json-text.ts';
import type { LevelDocument } from '../document/level-document.ts';
import { valuesOf } from './declarations.ts';

export interface Link extends Omit<ValuesOf<typeof PortalLink.fields>, 'to'> {
  /** Nothing if it leads to a node that is not listed, or to a name that nothing has. */
  readonly exit: Entry | undefined;
}

/** Where an aperture leads, on whichever end that is written. */
export function linkOf(document: LevelDocument, id: EntryId): Link | undefined {
  const entry = document.require(id);
  if (typeof valueAt(entry.json, ['PortalLink', 'to']) === 'string') return linkWrittenOn(entry, exitOf(document, entry));
  const other = entrancesTo(document, id).find(({ json }) => !valuesOf(json, PortalLink).oneWay);
  return other && linkWrittenOn(other, other);
}

/** What its own `PortalLink` names. */
export function exitOf(document: LevelDocument, { json }: Entry): Entry | undefined {
  return document.meant(valueAt(json, ['PortalLink', 'to']));
}

/** Those whose own `PortalLink` names it. */
export function entrancesTo(document: LevelDocument, id: EntryId): Entry[] {
  return document.listed.filter((entry) => exitOf(document, entry)?.id === id);
}

function linkWrittenOn({ json }: Entry, exit: Entry | undefined): Link {
  const { oneWay, viewOnly, gravity } = valuesOf(json, PortalLink);
  return { exit, oneWay, viewOnly, gravity };
}
