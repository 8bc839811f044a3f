import { computed, type ReadonlySignal, type Signal, signal } from '@preact/signals';
import { clamp } from '../../../../engine/math/vector.ts';
import type { EntryId } from '../../document/entry.ts';
import type { Editor } from '../../editor.ts';
import { holderOf, lineageOf } from '../../edits/family.ts';
import { reparent } from '../../edits/reparent.ts';
import { describeEntries } from '../commands.ts';
import { type Row, rowsOf } from './rows.ts';

export interface Modifiers {
  readonly shiftKey?: boolean;
  readonly ctrlKey?: boolean;
  readonly metaKey?: boolean;
}

/** What the tree shows, and what clicks and keys do to it. The last entry of the selection is the one that keys start from. */
export class TreeState {
  readonly filter: Signal<string> = signal('');
  readonly rows: ReadonlySignal<readonly Row[]>;
  /** The holder that a drag is over: `null` for none, and nothing while there is no drag. */
  readonly dropTarget = signal<EntryId | null | undefined>(undefined);
  dragged: readonly EntryId[] = [];
  readonly #folded = signal<ReadonlySet<EntryId>>(new Set());
  readonly #editor: Editor;

  constructor(editor: Editor) {
    this.#editor = editor;
    this.rows = computed(() => rowsOf(editor.document.value, this.#folded.value, this.filter.value));
  }

  /** In `rows`, or -1. */
  placeOf(id: EntryId | undefined): number {
    return this.rows.value.findIndex(({ entry }) => entry.id === id);
  }

  setOpen(id: EntryId, isOpen: boolean): void {
    const others = [...this.#folded.peek()].filter((other) => other !== id);
    this.#folded.value = new Set(isOpen ? others : [...others, id]);
  }

  /** Opens whatever holds it. */
  reveal(id: EntryId): void {
    const document = this.#editor.document.peek();
    for (const above of lineageOf(document, document.require(id)).slice(1))
      if (this.#folded.peek().has(above.id)) this.setOpen(above.id, true);
  }

  pick(id: EntryId, { shiftKey, ctrlKey, metaKey }: Modifiers = {}): void {
    const selection = this.#editor.selection.peek();
    const [from, to] = [this.placeOf(selection[0]), this.placeOf(id)];
    if (shiftKey && from >= 0) {
      const range = this.rows.value.slice(Math.min(from, to), Math.max(from, to) + 1).map(({ entry }) => entry.id);
      this.#editor.select(from <= to ? range : range.reverse());
    } else if (ctrlKey || metaKey) {
      this.#editor.select(selection.includes(id) ? selection.filter((other) => other !== id) : [...selection, id]);
    } else {
      this.#editor.select([id]);
    }
  }

  /** Says whether the key was one of the tree's. */
  press(key: string, modifiers: Modifiers): boolean {
    const rows = this.rows.value;
    const place = this.placeOf(this.#editor.selection.peek().at(-1));
    const row = rows[place] as Row | undefined;
    const step = { ArrowDown: 1, ArrowUp: -1, PageDown: 15, PageUp: -15, End: rows.length, Home: -rows.length }[key];
    if (rows.length === 0) return false;
    if (step) this.pick(rows[clamp(place + step, 0, rows.length - 1)].entry.id, { shiftKey: modifiers.shiftKey });
    else if (key === 'ArrowRight' && row) this.#descend(row);
    else if (key === 'ArrowLeft' && row) this.#ascend(row);
    else if (key === 'a' && (modifiers.ctrlKey || modifiers.metaKey)) this.#editor.select(rows.map(({ entry }) => entry.id));
    else return false;
    return true;
  }

  drop(holder: EntryId | undefined): void {
    const [editor, ids] = [this.#editor, this.dragged];
    if (ids.length === 0 || (holder !== undefined && ids.includes(holder))) return;
    editor.edit(`reparent ${describeEntries(editor, ids)}`, (document) => ({
      document: reparent(editor.world, document, ids, holder),
      selection: ids,
    }));
    this.reveal(ids[0]);
  }

  #descend({ entry, isOpen }: Row): void {
    if (isOpen) this.press('ArrowDown', {});
    else this.setOpen(entry.id, true);
  }

  #ascend({ entry, isOpen }: Row): void {
    if (isOpen) this.setOpen(entry.id, false);
    else this.pick((holderOf(this.#editor.document.peek(), entry) ?? entry).id);
  }
}
