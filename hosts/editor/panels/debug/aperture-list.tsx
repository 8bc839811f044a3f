import type { VNode } from 'preact';
import { Aperture } from '../../../../components/portal.ts';
import type { EntryId } from '../../document/entry.ts';
import type { Editor } from '../../editor.ts';
import { Icon, type IconName } from '../controls/icon.tsx';
import type { Desk } from '../desk.ts';
import { PICK_HINT, picksOf } from './picks.ts';
import { type Explanation, explain, listSightings } from './sightings.ts';
import { usePolled } from './use-polled.ts';

const MOST_LISTED = 200;
const ICONS: Record<Explanation['verdict'], IconName> = {
  broken: 'error',
  refused: 'warning',
  shut: 'close',
  drawn: 'eye',
  unseen: 'aperture',
};

/** Whether each aperture of the rooms in sight is drawn, and why not. */
export function ApertureList(desk: Desk): VNode | null {
  const { world } = desk.editor;
  const sightings = usePolled(() => ({ read: () => listSightings(world) }), [world]);
  if (!sightings) return null;
  if (sightings.length === 0) return <p class="empty">The rooms in sight have no apertures.</p>;
  return (
    <div class="ledger sightings">
      {sightings.slice(0, MOST_LISTED).map(({ aperture, name, room, verdict, text, fix }) => (
        <button key={aperture} type="button" class={verdict} title={PICK_HINT} {...picksOf(desk, aperture)}>
          <span class="named">
            <Icon name={ICONS[verdict]} />
            <b class="clip">{name}</b>
          </span>
          <span class="clip faint">{room}</span>
          <span>
            {text} <span class="faint">{fix}</span>
          </span>
        </button>
      ))}
      {sightings.length > MOST_LISTED && <p class="empty">And {sightings.length - MOST_LISTED} more.</p>}
    </div>
  );
}

/** The same for one entry, as a line for the inspector. */
export function ApertureStatus({ editor, id }: { readonly editor: Editor; readonly id: EntryId }): VNode | null {
  const read = (): Explanation | undefined => {
    const entity = editor.live.entityOf(id);
    return entity && editor.world.has(entity, Aperture) ? explain(editor.world, entity) : undefined;
  };
  const explanation = usePolled(() => ({ read }), [editor, id]);
  if (!explanation) return null;
  const { verdict, text, fix } = explanation;
  return (
    <p class={`sighting ${verdict}`}>
      <Icon name={ICONS[verdict]} />
      <span>
        {text} <span class="faint">{fix}</span>
      </span>
    </p>
  );
}
