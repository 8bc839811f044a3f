import type { VNode } from 'preact';
import { TransomError } from '../../../../engine/error.ts';
import type { WorldStatus } from '../../../../systems/net/handshake.ts';
import type { Venue } from '../../sharing/venue.ts';
import type { Desk } from '../desk.ts';

export function RunningWorld({ desk: { editor, filing, sharing }, venue }: { readonly desk: Desk; readonly venue: Venue }): VNode {
  const [task, status] = [sharing.task.value, sharing.status.value];
  const mustSave = filing.status.value !== 'saved' && filing.server.value !== 'none';
  const apply = sharing.isVacant ? ['Start this world', 'Save and start this world'] : ['Apply revision', 'Save and apply revision'];
  const copy = (): Promise<void> =>
    navigator.clipboard.writeText(venue.link).then(
      () => editor.tell('The link has been copied.'),
      () => editor.tell('The browser would not copy the link. Select it instead.'),
    );
  return (
    <>
      <div class="line">
        <a class="clip" href={venue.link} target="_blank" rel="noreferrer">
          {venue.link}
        </a>
        <button type="button" onClick={copy}>
          Copy link
        </button>
        <button type="button" class="primary last" disabled={task !== undefined} onClick={() => sharing.apply()}>
          {task === 'applying' ? 'Applying…' : apply[Number(mustSave)]}
        </button>
        <button type="button" disabled={task !== undefined} onClick={() => sharing.stop()}>
          {task === 'stopping' ? 'Stopping…' : venue.isOwn ? 'Stop sharing' : 'Disconnect'}
        </button>
      </div>
      {status instanceof TransomError ? <p class="faint">{status.fault.message}</p> : status && <Attendance {...status} />}
    </>
  );
}

function Attendance({ revision, players }: WorldStatus): VNode {
  return (
    <div class="line">
      <b>Revision {revision}</b>
      <span class="faint">{players.length === 0 ? 'Nobody is playing.' : `${players.length} playing:`}</span>
      <ul class="line" aria-label="Players">
        {players.map(({ id, name, isConnected }) => (
          <li key={id} class={isConnected ? 'clip' : 'clip faint'} title={isConnected ? undefined : 'Reconnecting'}>
            {name || 'Nameless'}
          </li>
        ))}
      </ul>
    </div>
  );
}
