import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Entry } from '../../document/entry.ts';
import { isRoom } from '../../edits/family.ts';
import { kindOf, labelOf } from '../../edits/names.ts';
import { goTo, renameEntry } from '../commands.ts';
import { Icon } from '../controls/icon.tsx';
import { TextInput } from '../controls/text-input.tsx';
import type { Desk } from '../desk.ts';
import type { Row } from './rows.ts';
import type { TreeState } from './tree-state.ts';

export const ROW_HEIGHT = 24;
/** Deeper rows are indented no further, so that their names still show. */
const DEEPEST = 8;

interface Props {
  readonly desk: Desk;
  readonly state: TreeState;
  readonly row: Row;
  readonly place: number;
  readonly isSelected: boolean;
}

export function TreeRow({ desk, state, row: { entry, depth, isOpen }, place, isSelected }: Props): VNode {
  const { editor, viewport, layout, problems } = desk;
  const { id } = entry;
  const [label, mark, isRenaming] = [labelOf(entry), problems.marks.value.get(id), layout.renaming.value === id];
  const looks = [entry.key === undefined && 'nameless', state.dropTarget.value === id && 'target', viewport.room.value === id && 'here'];
  const startDrag = ({ dataTransfer }: DragEvent): void => {
    state.dragged = isSelected ? editor.selection.peek() : [id];
    dataTransfer?.setData('application/x-transom-entities', label);
  };
  const only = (act: () => void) => (event: Event) => {
    event.stopPropagation();
    act();
  };
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents lint/a11y/useFocusableInteractive: the tree has the focus, and takes the keys.
    <div
      id={`entry-${id}`}
      data-entry={id}
      role="treeitem"
      class={looks.filter(Boolean).join(' ')}
      style={{ top: `${place * ROW_HEIGHT}px`, '--depth': Math.min(depth, DEEPEST) }}
      aria-label={label}
      aria-level={depth + 1}
      aria-selected={isSelected}
      aria-expanded={isOpen}
      draggable={!isRenaming}
      onClick={(event) => isRenaming || state.pick(id, event)}
      onDblClick={() => isRenaming || goTo(desk, id)}
      onDragStart={startDrag}
    >
      <span class="twisty" aria-hidden="true" onClick={only(() => state.setOpen(id, !isOpen))} onDblClick={only(() => {})}>
        {isOpen !== undefined && <Icon name={isOpen ? 'down' : 'chevron'} />}
      </span>
      <Icon name={kindOf(entry)} />
      {isRenaming ? <NameInput desk={desk} entry={entry} /> : <span class="clip">{entry.node?.key ?? label}</span>}
      {mark && (
        <span role="img" aria-label={mark} title={problems.all.value.find((problem) => problem.entry === id)?.fault.message}>
          <Icon name={mark} />
        </span>
      )}
      {isRoom(entry) && (
        <button
          type="button"
          class="quiet go"
          tabIndex={-1}
          aria-label={`Go to ${label}`}
          title="Go to this room"
          onClick={only(() => viewport.enterRoom(id))}
        >
          <Icon name="go" />
        </button>
      )}
    </div>
  );
}

function NameInput({ desk, entry }: { readonly desk: Desk; readonly entry: Entry }): VNode {
  const box = useRef<HTMLSpanElement>(null);
  useLayoutEffect(() => {
    const input = box.current?.firstChild as HTMLInputElement;
    input.focus();
    input.select();
  }, []);
  return (
    <span ref={box} class="clip">
      <TextInput
        aria-label="New name"
        value={labelOf(entry)}
        onEnter={(name) => renameEntry(desk.editor, entry.id, name)}
        onDone={() => box.current?.closest<HTMLElement>('[role=tree]')?.focus()}
        onBlur={() => (desk.layout.renaming.value = undefined)}
      />
    </span>
  );
}
