import type { VNode } from 'preact';
import type { Entry, EntryId } from '../../document/entry.ts';
import type { LevelDocument } from '../../document/level-document.ts';
import { declarationsOf } from '../../edits/declarations.ts';
import { roomOfEntry } from '../../edits/family.ts';
import { kindOf, labelOf, referTo } from '../../edits/names.ts';
import { listedAs } from '../../edits/references.ts';
import { type Choice, Chooser, matches } from '../controls/chooser.tsx';
import { Icon } from '../controls/icon.tsx';
import { IconButton } from '../controls/icon-button.tsx';
import { Popover } from '../controls/popover.tsx';
import { enter, type FieldProps } from './field-props.ts';
import { describeBlank, suitsAsTarget } from './relevance.ts';

/** An entity is chosen from a list, or picked in the view or the tree. One that has no name is given one. */
export function EntityField(props: FieldProps): VNode {
  const { desk, binding } = props;
  const { editor, viewport } = desk;
  const { label, value } = binding;
  const document = editor.document.value;
  const target = listedAs(document, value);

  function candidates(): Entry[] {
    const [declared, own] = [declarationsOf(editor.world), new Set(editor.selection.peek())];
    const mayBeOwn = label === 'Wire target';
    return editor.document.peek().listed.filter((entry) => (mayBeOwn || !own.has(entry.id)) && suitsAsTarget(declared, label, entry));
  }

  function choose(id: EntryId | undefined): void {
    if (id === undefined) return;
    editor.edit(`set ${label}`, (latest) => {
      const [named, name] = referTo(latest, id);
      return binding.change(() => name)(named);
    });
  }

  function choices(filter: string): Choice[] {
    const none = { label: describeBlank(label), choose: () => enter(props, () => undefined) };
    const node: Choice = { label: filter, icon: 'model', note: 'node', choose: () => enter(props, () => filter) };
    const entries = candidates().filter((entry) => matches(labelOf(entry), filter));
    return [
      ...(filter === '' && value !== null ? [none] : []),
      ...entries.map((entry) => ({
        label: labelOf(entry),
        icon: kindOf(entry),
        note: roomNameOf(document, entry),
        choose: () => choose(entry.id),
      })),
      ...(listedAs(document, filter)?.node ? [node] : []),
    ];
  }

  async function pick(): Promise<void> {
    const ids = new Set(candidates().map(({ id }) => id));
    choose(await viewport.pickEntry(`Click an entity here or in the tree, for ${label}`, (id) => ids.has(id)));
  }

  const face = (
    <>
      {value !== null && <Icon name={target ? kindOf(target) : 'error'} />}
      <span class={value === null ? 'clip faint' : 'clip'}>{(value as string | null) ?? describeBlank(label)}</span>
      <Icon name="down" />
    </>
  );
  return (
    <>
      <Popover label={label} class="reference" face={face}>
        {(close) => <Chooser choices={choices} close={close} />}
      </Popover>
      <IconButton icon="pick" label={`Pick ${label}`} onClick={pick} />
    </>
  );
}

function roomNameOf(document: LevelDocument, entry: Entry): string | undefined {
  const room = roomOfEntry(document, entry);
  return room && room !== entry ? labelOf(room) : undefined;
}
