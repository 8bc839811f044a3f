import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import { sleep } from '../../../../engine/sleep.ts';
import type { Sharing } from '../../sharing/sharing.ts';
import { Icon } from '../controls/icon.tsx';
import type { Desk } from '../desk.ts';
import { RunningWorld } from './running-world.tsx';
import { WaysToShare } from './ways-to-share.tsx';

/** Milliseconds. */
const LOOK_EVERY = 1000;
const MOST_LINES = 50;

export function SharePanel(desk: Desk): VNode {
  const { sharing } = desk;
  const [venue, outcome] = [sharing.venue.value, sharing.outcome.value];
  useEffect(() => {
    const closed = new AbortController();
    void keepLooking(sharing, closed.signal);
    return () => closed.abort();
  }, [sharing]);
  return (
    <div class="share">
      {venue ? <RunningWorld desk={desk} venue={venue} /> : <WaysToShare {...desk} />}
      {outcome && (
        <div class="outcome" role={outcome.kind === 'error' ? 'alert' : 'status'}>
          <Icon name={outcome.kind} />
          <p>{outcome.lines.slice(0, MOST_LINES).join('\n')}</p>
        </div>
      )}
    </div>
  );
}

async function keepLooking(sharing: Sharing, signal: AbortSignal): Promise<void> {
  while (!signal.aborted) {
    if (!document.hidden) await sharing.refresh();
    await sleep(LOOK_EVERY, signal);
  }
}
