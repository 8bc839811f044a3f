import type { VNode } from 'preact';
import { Aperture } from '../../../../components/portal.ts';
import { InRoom } from '../../../../components/room.ts';
import { ChildOf, Transform } from '../../../../components/transform.ts';
import { levelResources } from '../../../../systems/levels/level-resources.ts';
import type { Entry } from '../../document/entry.ts';
import { componentsOf, declarationsOf } from '../../edits/declarations.ts';
import { isRoom } from '../../edits/family.ts';
import { kindOf } from '../../edits/names.ts';
import { deleteSelection, duplicateSelection, renameEntry } from '../commands.ts';
import { Icon } from '../controls/icon.tsx';
import { IconButton } from '../controls/icon-button.tsx';
import { TextInput } from '../controls/text-input.tsx';
import type { Desk } from '../desk.ts';
import { AddComponent, SHOWN_APART } from './add-component.tsx';
import { ChangedNodes } from './changed-nodes.tsx';
import { bindComponent, bindSettings } from './component-binding.ts';
import { ComponentSection, type SelectionProps, UnknownSection } from './component-section.tsx';
import { FieldRow, FieldRows } from './field-row.tsx';
import { PortalSection } from './portal-section.tsx';
import { Section } from './section.tsx';

/** The selection's components, from their declarations. With nothing selected, the level's settings. */
export function Inspector(desk: Desk): VNode {
  const document = desk.editor.document.value;
  const entries = desk.editor.selection.value.flatMap((id) => document.entry(id) ?? []);
  return (
    <aside class="inspector" aria-label="Inspector">
      {entries.length === 0 ? <Settings {...desk} /> : <Selection desk={desk} entries={entries} />}
    </aside>
  );
}

function Settings(desk: Desk): VNode {
  const { world, document, live } = desk.editor;
  // The world's own values stand for the defaults, and change as an edit lands.
  void live.landings.value;
  const types = levelResources(world).filter(({ name }) => name !== 'Time' && !name.startsWith('state:'));
  return (
    <>
      <h2 class="identity">Level settings</h2>
      <div class="scroller">
        {types.map((type) => {
          const binding = bindSettings(world, document.value, type);
          return (
            <Section key={type.name} title={type.name} startsOpen={binding.written !== undefined || type === types[0]}>
              <FieldRows desk={desk} binding={binding} />
            </Section>
          );
        })}
      </div>
    </>
  );
}

function Selection(props: SelectionProps): VNode {
  const { desk, entries } = props;
  const declared = declarationsOf(desk.editor.world);
  const shown = entries.at(-1) as Entry;
  const had = entries.map(({ json }) => componentsOf(declared, json));
  const shared = [...componentsOf(declared, shown.json)].filter((type) => had.every((types) => types.has(type)));
  const others = shared.filter((type) => type !== Transform && !SHOWN_APART.includes(type.name));
  const unknown = entries.length > 1 ? [] : Object.keys(shown.json).filter((key) => !declared.has(key) && key !== 'name' && key !== 'id');
  return (
    <>
      <Identity {...props} />
      <div class="scroller">
        <OwnProblems {...props} />
        <Whereabouts {...props} />
        {entries.length === 1 && shared.includes(Aperture) && <PortalSection desk={desk} entry={shown} />}
        {[...(shared.includes(Transform) ? [Transform] : []), ...others].map((type) => (
          <ComponentSection key={type.name} {...props} type={type} />
        ))}
        {entries.length === 1 && <ChangedNodes desk={desk} model={shown} />}
        {unknown.map((name) => (
          <UnknownSection key={name} {...props} name={name} />
        ))}
        <AddComponent {...props} />
      </div>
    </>
  );
}

function Identity({ desk, entries }: SelectionProps): VNode {
  const [entry] = entries;
  const name = typeof entry.json.name === 'string' ? entry.json.name : '';
  return (
    <div class="identity">
      {entries.length === 1 && <Icon name={kindOf(entry)} />}
      {entries.length === 1 ? (
        <TextInput
          aria-label="Name"
          dir="auto"
          placeholder="No name"
          value={name}
          onEnter={(typed) => renameEntry(desk.editor, entry.id, typed)}
        />
      ) : (
        <h2 title="The values are those of the last that was selected. A change is made to all.">{entries.length} entities</h2>
      )}
      <IconButton icon="copy" label="Duplicate" chord="Ctrl+D" onClick={() => duplicateSelection(desk)} />
      <IconButton icon="trash" label="Delete" chord="Delete" onClick={() => deleteSelection(desk)} />
    </div>
  );
}

function OwnProblems({ desk, entries }: SelectionProps): VNode {
  const own = desk.problems.all.value.filter(({ entry }) => entry === entries.at(-1)?.id);
  return (
    <>
      {own.slice(0, 3).map(({ severity, fault }, place) => (
        <p key={place} class={`remark ${severity}`} title={fault.fix}>
          <Icon name={severity} />
          <span>
            {fault.field && <code>{fault.field}</code>} {fault.message}
          </span>
        </p>
      ))}
    </>
  );
}

/** A room has neither a room nor a parent, and what has a parent is in that one's room. */
function Whereabouts({ desk, entries }: SelectionProps): VNode | null {
  const { json } = entries.at(-1) as Entry;
  const isPlaced = !entries.some(isRoom);
  const rows = [
    { type: InRoom, title: 'Room', isShown: json.InRoom !== undefined || (isPlaced && json.ChildOf === undefined) },
    { type: ChildOf, title: 'Parent', isShown: json.ChildOf !== undefined || isPlaced },
  ].filter(({ isShown }) => isShown);
  if (rows.length === 0) return null;
  return (
    <div class="fields first">
      {rows.map(({ type, title }) => (
        <FieldRow
          key={title}
          desk={desk}
          title={title}
          binding={bindComponent(desk.editor.world, entries, type).part('target')}
          last={false}
        />
      ))}
    </div>
  );
}
