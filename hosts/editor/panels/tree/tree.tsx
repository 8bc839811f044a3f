import { useComputed, useSignal } from '@preact/signals';
import type { VNode } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { clamp } from '../../../../engine/math/vector.ts';
import type { EntryId } from '../../document/entry.ts';
import { goTo } from '../commands.ts';
import type { Desk } from '../desk.ts';
import { ROW_HEIGHT, TreeRow } from './tree-row.tsx';
import { TreeState } from './tree-state.ts';

/** Only the rows in sight are in the page. This many fill any screen. */
const ROWS_DRAWN = 100;
const ROWS_ABOVE = 5;

export function Tree(desk: Desk): VNode {
  const { editor, layout } = desk;
  const state = useMemo(() => new TreeState(editor), [editor]);
  const scroller = useRef<HTMLDivElement>(null);
  const first = useSignal(0);
  const selected = useComputed(() => new Set(editor.selection.value)).value;
  const [rows, current] = [state.rows.value, editor.selection.value.at(-1)];
  const start = clamp(first.value - ROWS_ABOVE, 0, Math.max(rows.length - ROWS_DRAWN, 0));

  useLayoutEffect(() => {
    if (current === undefined) return;
    state.reveal(current);
    if (layout.renaming.peek() !== undefined && state.placeOf(current) < 0) state.filter.value = '';
    const frame = requestAnimationFrame(() => scrollToRow(scroller.current, state.placeOf(current)));
    return () => cancelAnimationFrame(frame);
  }, [current, layout.renaming.value]);

  function onKeyDown(event: KeyboardEvent): void {
    if (event.target !== event.currentTarget) return;
    if (event.key === 'Enter' && !event.ctrlKey && !event.metaKey && current !== undefined) goTo(desk, current);
    else if (!state.press(event.key, event)) return;
    event.preventDefault();
    event.stopPropagation();
  }

  function onDragOver(event: DragEvent): void {
    if (state.dragged.length === 0) return;
    event.preventDefault();
    state.dropTarget.value = entryUnder(event) ?? null;
  }

  function endDrag(): void {
    state.dragged = [];
    state.dropTarget.value = undefined;
  }

  return (
    <nav class="outline" aria-label="Rooms and entities">
      <input
        type="search"
        aria-label="Filter"
        placeholder="Filter by name or component"
        value={state.filter.value}
        onInput={({ currentTarget }) => (state.filter.value = currentTarget.value)}
      />
      <div
        ref={scroller}
        role="tree"
        class={state.dropTarget.value === null ? 'target' : undefined}
        tabIndex={0}
        aria-label="Entities"
        aria-multiselectable
        aria-activedescendant={current === undefined ? undefined : `entry-${current}`}
        onScroll={({ currentTarget }) => (first.value = Math.floor(currentTarget.scrollTop / ROW_HEIGHT))}
        onClick={(event) => entryUnder(event) === undefined && editor.select([])}
        onKeyDown={onKeyDown}
        onDragOver={onDragOver}
        onDrop={(event) => {
          state.drop(entryUnder(event));
          endDrag();
        }}
        onDragEnd={endDrag}
      >
        <div role="presentation" style={{ height: `${(rows.length + 1) * ROW_HEIGHT}px` }}>
          {rows.slice(start, start + ROWS_DRAWN).map((row, i) => (
            <TreeRow key={row.entry.id} desk={desk} state={state} row={row} place={start + i} isSelected={selected.has(row.entry.id)} />
          ))}
          {rows.length === 0 && <p class="empty">{state.filter.value ? 'Nothing matches.' : 'No entities yet.'}</p>}
        </div>
      </div>
    </nav>
  );
}

function entryUnder({ target }: Event): EntryId | undefined {
  const row = (target as Element).closest<HTMLElement>('[data-entry]');
  return row ? Number(row.dataset.entry) : undefined;
}

function scrollToRow(scroller: HTMLElement | null, place: number): void {
  if (!scroller || place < 0) return;
  scroller.scrollTop = clamp(scroller.scrollTop, (place + 1) * ROW_HEIGHT - scroller.clientHeight, place * ROW_HEIGHT);
}
