import type { Entry, EntryId } from '../../document/entry.ts';
import type { LevelDocument } from '../../document/level-document.ts';
import { contentsOf, lineageOf } from '../../edits/family.ts';
import { labelOf } from '../../edits/names.ts';
import { matches } from '../controls/chooser.tsx';

export interface Row {
  readonly entry: Entry;
  /** From 0. */
  readonly depth: number;
  /** Nothing if it holds nothing. */
  readonly isOpen: boolean | undefined;
}

/** The tree from top to bottom. A filter keeps those with it in their name or a component's, and opens the way to each. */
export function rowsOf(document: LevelDocument, folded: ReadonlySet<EntryId>, filter: string): Row[] {
  const contents = contentsOf(document);
  const kept = filter.trim() === '' ? undefined : new Set(matching(document, filter).flatMap((entry) => lineageOf(document, entry)));
  const unvisited = new Set(document.listed);
  const rows: Row[] = [];
  // Parents that go round in a circle are under no root, and must still be listed to be mended.
  for (const root of [...(contents.get(undefined) ?? []), ...document.listed]) {
    const stack = [{ entry: root, depth: 0, isShown: true }];
    for (let top = stack.pop(); top; top = stack.pop()) {
      const { entry, depth, isShown } = top;
      if (!unvisited.delete(entry)) continue;
      const held = contents.get(entry.id) ?? [];
      const isOpen = kept !== undefined || !folded.has(entry.id);
      if (isShown && (kept?.has(entry) ?? true)) rows.push({ entry, depth, isOpen: held.length > 0 ? isOpen : undefined });
      for (const below of held.toReversed()) stack.push({ entry: below, depth: depth + 1, isShown: isShown && isOpen });
    }
  }
  return rows;
}

function matching({ listed }: LevelDocument, filter: string): Entry[] {
  const isComponent = (key: string): boolean => key !== 'name' && key.toLowerCase() === filter.trim().toLowerCase();
  return listed.filter((entry) => matches(labelOf(entry), filter) || Object.keys(entry.json).some(isComponent));
}
