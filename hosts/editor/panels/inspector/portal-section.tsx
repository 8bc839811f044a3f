import type { VNode } from 'preact';
import type { Entry } from '../../document/entry.ts';
import { valueAt } from '../../document/json-text.ts';
import { entrancesTo, linkOf } from '../../edits/link-of.ts';
import { unlink } from '../../edits/links.ts';
import { labelOf } from '../../edits/names.ts';
import { goTo } from '../commands.ts';
import { Icon } from '../controls/icon.tsx';
import { ApertureStatus } from '../debug/aperture-list.tsx';
import type { Desk } from '../desk.ts';
import { FieldRow } from './field-row.tsx';
import { bindPortal } from './portal-binding.ts';
import { Section } from './section.tsx';

const OPTIONS = { oneWay: 'One-way', viewOnly: 'Window only', gravity: 'Gravity' };

/** Stands for `PortalLink`, which may be written on either end. */
export function PortalSection({ desk, entry }: { readonly desk: Desk; readonly entry: Entry }): VNode {
  const { editor, viewport } = desk;
  const { id } = entry;
  const document = editor.document.value;
  const [binding, link] = [bindPortal(document, id), linkOf(document, id)];
  const exit = link?.exit;
  const isGateway = entry.json.Gateway !== undefined;
  const options = Object.entries(OPTIONS).filter(([key]) => key === 'oneWay' || !isGateway);
  const arrivals = entrancesTo(document, id).filter(({ json }) => valueAt(json, ['PortalLink', 'oneWay']) === true);
  const undoLink = (): boolean => editor.edit(`unlink ${labelOf(entry)}`, (latest) => unlink(latest, id));
  return (
    <Section title="Portal">
      <FieldRow desk={desk} title="Leads to" binding={binding.part('to')} last={false} />
      {link && options.map(([key, title]) => <FieldRow key={key} desk={desk} title={title} binding={binding.part(key)} />)}
      {link && isGateway && <p class="faint">A gateway's link is always a window.</p>}
      {exit && <FieldRow desk={desk} title="Scale" binding={binding.part('scale')} />}
      {arrivals.length > 0 && <p class="faint">One-way links come out here, from {arrivals.map(labelOf).join(', ')}.</p>}
      <div class="actions">
        <button
          type="button"
          class={link ? '' : 'primary'}
          title="Then click another aperture, in the view or the tree"
          onClick={() => viewport.startLinking(id)}
        >
          Link…
        </button>
        {(link || entry.json.PortalLink !== undefined) && (
          <button type="button" onClick={undoLink}>
            Unlink
          </button>
        )}
        <button type="button" title="Then click a surface, to lay it flush there" onClick={() => viewport.startPlacing(id)}>
          Place…
        </button>
        {exit && (
          <button
            type="button"
            class="square"
            aria-label="Go to the other end"
            title="Go to the other end"
            onClick={() => goTo(desk, exit.id)}
          >
            <Icon name="go" />
          </button>
        )}
      </div>
      <ApertureStatus editor={editor} id={id} />
    </Section>
  );
}
