import type { VNode } from 'preact';
import { SAVE_COMPONENTS } from '../../../../components/catalog.ts';
import type { ComponentType } from '../../../../engine/ecs/component.ts';
import { addComponent } from '../../edits/components.ts';
import { componentsOf, declarationsOf } from '../../edits/declarations.ts';
import { referTo } from '../../edits/names.ts';
import { type Choice, Chooser, matches } from '../controls/chooser.tsx';
import { Icon } from '../controls/icon.tsx';
import { Popover } from '../controls/popover.tsx';
import { bindComponent } from './component-binding.ts';
import type { SelectionProps } from './component-section.tsx';

/** These have controls of their own. */
export const SHOWN_APART = ['InRoom', 'ChildOf', 'PortalLink'];

export function AddComponent(props: SelectionProps): VNode {
  const choices = (filter: string): Choice[] => {
    const declared = declarationsOf(props.desk.editor.world);
    const had = props.entries.map(({ json }) => componentsOf(declared, json));
    const isOffered = (type: ComponentType): boolean =>
      !SAVE_COMPONENTS.includes(type) && !SHOWN_APART.includes(type.name) && !had.every((types) => types.has(type));
    return [...declared.values()]
      .filter((type) => isOffered(type) && matches(type.name, filter))
      .sort((a, b) => a.name.localeCompare(b.name))
      .map((type) => ({ label: type.name, choose: () => void add(props, type) }));
  };
  return (
    <div class="actions end">
      <Popover label="Add a component" class="" face={[<Icon key="icon" name="add" />, 'Add a component']}>
        {(close) => <Chooser choices={choices} close={close} />}
      </Popover>
    </div>
  );
}

/** A relation is nothing without its target, so that is picked first. */
async function add({ desk: { editor, viewport }, entries }: SelectionProps, type: ComponentType): Promise<void> {
  const label = `add ${type.name}`;
  if (type.kind !== 'relation') {
    editor.edit(label, (document) => entries.reduce((next, { id }) => addComponent(next, id, type), document));
    return;
  }
  const target = await viewport.pickEntry(`Click the target of ${type.name}, here or in the tree`, () => true);
  if (target === undefined) return;
  const binding = bindComponent(editor.world, entries, type).part('target');
  editor.edit(label, (document) => {
    const [named, name] = referTo(document, target);
    return binding.change(() => name)(named);
  });
}
