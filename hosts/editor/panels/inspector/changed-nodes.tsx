import type { VNode } from 'preact';
import type { Entry } from '../../document/entry.ts';
import { lineOf, valueAt } from '../../document/json-text.ts';
import { changedNodesOf, revertNodes } from '../../edits/models.ts';
import { IconButton } from '../controls/icon-button.tsx';
import type { Desk } from '../desk.ts';
import { Section } from './section.tsx';

/** The way back to a model's file, even for a node that has no row: one that is deleted, or that a new export lacks. */
export function ChangedNodes({ desk: { editor }, model }: { readonly desk: Desk; readonly model: Entry }): VNode | null {
  const document = editor.document.value;
  const names = changedNodesOf(document, model);
  if (names.length === 0) return null;
  return (
    <Section title="Changed nodes">
      {names.map((name) => {
        const changes = valueAt(document.header, ['nodes', name]);
        const revert = (): boolean => editor.edit(`revert ${name}`, (latest) => revertNodes(latest, [name]));
        return (
          <div key={name} class="row whole">
            <span class="clip" title={lineOf(changes)}>
              {name} {changes === null && <span class="faint">deleted</span>}
            </span>
            <IconButton icon="reset" label={`Revert ${name}`} onClick={revert} />
          </div>
        );
      })}
    </Section>
  );
}
