import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { NAMESPACED } from '../../../../engine/app/registry.ts';
import type { ComponentType } from '../../../../engine/ecs/component.ts';
import type { Entry } from '../../document/entry.ts';
import { lineOf } from '../../document/json-text.ts';
import { addEntity } from '../../edits/add.ts';
import { needersOf, removeComponent } from '../../edits/components.ts';
import { valuesOf } from '../../edits/declarations.ts';
import { referTo } from '../../edits/names.ts';
import { IconButton } from '../controls/icon-button.tsx';
import { TextInput } from '../controls/text-input.tsx';
import type { Desk } from '../desk.ts';
import { bindComponent } from './component-binding.ts';
import { FieldRows } from './field-row.tsx';
import { parseJson } from './plain-fields.tsx';
import { isUsed } from './relevance.ts';
import { Section } from './section.tsx';

export interface SelectionProps {
  readonly desk: Desk;
  /** The last is the one whose values are shown. */
  readonly entries: readonly Entry[];
}

/** Of a longer component, only these and the fields that are written show until more are asked for. */
const FIRST_FIELDS = 7;

export function ComponentSection({ desk, entries, type }: SelectionProps & { readonly type: ComponentType }): VNode {
  const [showsAll, setShowsAll] = useState(false);
  const shown = entries.at(-1) as Entry;
  const binding = bindComponent(desk.editor.world, entries, type);
  const isWritten = (key: string): boolean => binding.part(key).written !== undefined;
  const values = valuesOf(shown.json, type);
  const used = Object.keys(type.fields).filter((key) => isWritten(key) || isUsed(type, values, key));
  const isLong = used.length > FIRST_FIELDS + 2;
  const keys = used.filter((key, place) => !isLong || showsAll || place < FIRST_FIELDS || isWritten(key));
  return (
    <Section title={type.name} last={<RemoveButton desk={desk} entries={entries} name={type.name} />}>
      <FieldRows desk={desk} binding={binding} keys={keys} />
      {(showsAll || keys.length < used.length) && (
        <button type="button" class="quiet more" onClick={() => setShowsAll(!showsAll)}>
          {showsAll ? 'Fewer fields' : `${used.length - keys.length} more fields`}
        </button>
      )}
      {['Trigger', 'Switch', 'Gateway'].includes(type.name) && entries.length === 1 && (
        <button type="button" class="quiet more" title="For one more thing that it does" onClick={() => addWire(desk, shown)}>
          Add a wire
        </button>
      )}
    </Section>
  );
}

/** One that nothing has declared is kept as it is, unless its JSON is edited here. */
export function UnknownSection({ desk, entries, name }: SelectionProps & { readonly name: string }): VNode {
  const { id, json } = entries.at(-1) as Entry;
  const write = (text: string): boolean => desk.editor.edit(`set ${name}`, (document) => document.with(id, [name], parseJson(name, text)));
  return (
    <Section title={name} last={<RemoveButton desk={desk} entries={entries} name={name} />}>
      {NAMESPACED.test(name) && <p class="faint">No plugin has registered it, so it is kept as it is.</p>}
      <TextInput isMultiline class="json" aria-label={name} value={lineOf(json[name])} onEnter={write} />
    </Section>
  );
}

function RemoveButton({ desk: { editor }, entries, name }: SelectionProps & { readonly name: string }): VNode | null {
  const needers = needersOf(editor.world, editor.document.value, (entries.at(-1) as Entry).id, name);
  // Removing an aperture undoes its link.
  if (needers.some((needer) => needer !== 'PortalLink' || name !== 'Aperture')) return null;
  const remove = (): boolean =>
    editor.edit(`remove ${name}`, (document) => entries.reduce((next, { id }) => removeComponent(editor.world, next, id, name), document));
  return <IconButton icon="close" label={`Remove ${name}`} onClick={remove} />;
}

/** The first goes on the source itself. */
function addWire({ editor }: Desk, { id, json }: Entry): void {
  editor.edit('add wire', (document) => {
    if (json.Wire === undefined) return document.with(id, ['Wire'], {});
    const [named, source] = referTo(document, id);
    return addEntity(named, { Wire: { source } }, id);
  });
}
