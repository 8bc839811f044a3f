import type { Entry, EntryId } from '../document/entry.ts';
import type { LevelDocument } from '../document/level-document.ts';
import { listedAs } from './references.ts';

export function isRoom({ json }: Entry): boolean {
  return json.Room !== undefined || json.Sky !== undefined;
}

/** What the entry is listed under: its parent or else its room. */
export function holderOf(document: LevelDocument, entry: Entry): Entry | undefined {
  const name = entry.json.ChildOf ?? (isRoom(entry) ? undefined : entry.json.InRoom);
  if (!entry.node) return listedAs(document, name);
  return document.meant(name) ?? document.entry(entry.node.holder) ?? document.entry(entry.node.model);
}

/** The entry, then each holder in turn. It ends even if they go round in a circle. */
export function lineageOf(document: LevelDocument, entry: Entry): Entry[] {
  const line = new Set([entry]);
  for (const below of line) line.add(holderOf(document, below) ?? below);
  return [...line];
}

/** A room is in itself. Nothing is the default room. */
export function roomOfEntry(document: LevelDocument, entry: Entry): Entry | undefined {
  return lineageOf(document, entry).find(isRoom);
}

/** By holder, in the order of the file. Those that nothing holds are under `undefined`. */
export function contentsOf(document: LevelDocument): Map<EntryId | undefined, Entry[]> {
  const contents = new Map<EntryId | undefined, Entry[]>();
  for (const entry of document.listed) {
    const holder = holderOf(document, entry)?.id;
    if (!contents.get(holder)?.push(entry)) contents.set(holder, [entry]);
  }
  return contents;
}

/** The entries and all that they hold, however deep, in the order of the file. Nodes are left out. */
export function familiesOf(document: LevelDocument, ids: readonly EntryId[]): Entry[] {
  const contents = contentsOf(document);
  const members = new Set(ids);
  for (const id of members) for (const held of contents.get(id) ?? []) members.add(held.id);
  return document.entries.filter(({ id }) => members.has(id));
}

/** Leaves out each that another of them holds, and so takes along. */
export function outermost(document: LevelDocument, ids: readonly EntryId[]): EntryId[] {
  const all = new Set(ids);
  return ids.filter((id) => !lineageOf(document, document.require(id)).some((above) => above.id !== id && all.has(above.id)));
}
