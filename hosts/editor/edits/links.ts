import { Aperture, PortalLink } from '../../../components/portal.ts';
import { requireFields, type ValuesOf } from '../../../engine/ecs/schema.ts';
import { TransomError } from '../../../engine/error.ts';
import { quote } from '../../../engine/suggest.ts';
import type { Entry, EntryId } from '../document/entry.ts';
import { valueAt } from '../document/json-text.ts';
import type { LevelDocument } from '../document/level-document.ts';
import { fitLinked } from './aperture-size.ts';
import { componentsOf, declarationsOf, valuesOf } from './declarations.ts';
import { entrancesTo, exitOf, linkOf } from './link-of.ts';
import { labelOf, referTo } from './names.ts';

export type LinkOptions = Partial<Omit<ValuesOf<typeof PortalLink.fields>, 'to'>>;

/** Links that would disagree with the new one are undone, and the exit takes the entry's shape and proportions. */
export function link(document: LevelDocument, entry: EntryId, exit: EntryId, options: LinkOptions = {}): LevelDocument {
  if (entry === exit) {
    throw new TransomError({ code: 'link-to-itself', message: 'An aperture cannot lead to itself.', fix: 'Pick another aperture.' });
  }
  for (const id of [entry, exit]) requireAperture(document.require(id));
  const former = linkOf(document, entry);
  const wanted = { oneWay: former?.oneWay, viewOnly: former?.viewOnly, gravity: former?.gravity, ...options };
  const freed = wanted.oneWay ? unlink(document, entry) : unlink(unlink(document, entry), exit);
  const [named, to] = referTo(freed, exit);
  return fitLinked(withOptions(named.with(entry, ['PortalLink'], { to }), entry, wanted), entry);
}

/** It leads nowhere afterwards, on whichever end its link was written. One-way links still come out of it. */
export function unlink(document: LevelDocument, id: EntryId): LevelDocument {
  const waysBack = entrancesTo(document, id).filter(({ json }) => !valuesOf(json, PortalLink).oneWay);
  return [document.require(id), ...waysBack].reduce(withoutLink, document);
}

/** A link that is made one-way leads from this end. */
export function setLinkOptions(document: LevelDocument, id: EntryId, options: LinkOptions): LevelDocument {
  const current = linkOf(document, id);
  if (!current) return withOptions(document, id, options);
  if ((options.oneWay ?? current.oneWay) !== current.oneWay && current.exit) return link(document, id, current.exit.id, options);
  const pairs = [[document.require(id), current.exit], ...(current.oneWay ? [] : [[current.exit, document.require(id)]])];
  const writers = pairs.flatMap(([from, to]) => (from && exitOf(document, from) === to ? from : []));
  return writers.reduce((written, end) => withOptions(written, end.id, options), document);
}

function withOptions(document: LevelDocument, id: EntryId, options: LinkOptions): LevelDocument {
  const defaults: LinkOptions = PortalLink.defaults;
  return Object.entries(requireFields(PortalLink.fields, options, PortalLink.name)).reduce(
    (written, [key, value]) => written.with(id, ['PortalLink', key], value === valueAt(defaults, [key]) ? undefined : value),
    document,
  );
}

function withoutLink(document: LevelDocument, { id, json }: Entry): LevelDocument {
  if (json.PortalLink === undefined) return document;
  return document.with(id, ['Aperture'], json.Aperture ?? {}).with(id, ['PortalLink'], undefined);
}

function requireAperture(entry: Entry): void {
  if (componentsOf(declarationsOf(), entry.json).has(Aperture)) return;
  throw new TransomError({ code: 'not-an-aperture', message: `${quote(labelOf(entry))} has no Aperture.`, fix: 'Pick an aperture.' });
}
