// What a button, a menu and a shortcut may each ask for.
import type { EntryId } from '../document/entry.ts';
import type { Editor } from '../editor.ts';
import { deleteEntities } from '../edits/delete.ts';
import { duplicate } from '../edits/duplicate.ts';
import { isRoom } from '../edits/family.ts';
import { labelOf } from '../edits/names.ts';
import { rename } from '../edits/rename.ts';
import type { Desk } from './desk.ts';

/** For the label of a step: "crate", or "3 entities". */
export function describeEntries(editor: Editor, ids: readonly EntryId[]): string {
  return ids.length === 1 ? labelOf(editor.document.peek().require(ids[0])) : `${ids.length} entities`;
}

export function duplicateSelection({ editor }: Desk): void {
  const ids = editor.selection.peek();
  if (ids.length > 0) editor.edit(`duplicate ${describeEntries(editor, ids)}`, (document) => duplicate(editor.world, document, ids));
}

export function deleteSelection({ editor }: Desk): void {
  const ids = editor.selection.peek();
  if (ids.length === 0) return;
  const [label, before] = [describeEntries(editor, ids), editor.document.peek().listed.length];
  editor.edit(`delete ${label}`, (document) => deleteEntities(editor.world, document, ids));
  const others = before - editor.document.peek().listed.length - ids.length;
  if (others > 0) editor.tell(`Deleted ${label}, and ${others} more that depended on ${ids.length > 1 ? 'them' : 'it'}.`);
}

export function renameSelection({ editor, layout }: Desk): void {
  layout.renaming.value = editor.selection.peek().at(-1);
}

export function renameEntry(editor: Editor, id: EntryId, name: string): void {
  editor.edit(`rename ${describeEntries(editor, [id])}`, (document) => rename(editor.world, document, id, name.trim()));
}

/** Selects it, and takes the camera there. */
export function goTo({ editor, viewport }: Pick<Desk, 'editor' | 'viewport'>, id: EntryId): void {
  const entry = editor.document.peek().entry(id);
  if (!entry) return;
  editor.select([id]);
  if (isRoom(entry)) viewport.enterRoom(id);
  else viewport.frameSelection();
}

export function playOrStop({ editor, viewport }: Desk): void {
  void (editor.mode.peek() === 'editing' ? viewport.playFromHere() : editor.stop());
}

/** Hiding the panels starts play, since they are all there is to editing. */
export async function hideOrShow({ editor, viewport, layout }: Desk): Promise<void> {
  if (editor.mode.peek() === 'editing') await viewport.playFromHere();
  layout.isHidden.value = !layout.isHidden.peek() && editor.mode.peek() === 'playing';
}
