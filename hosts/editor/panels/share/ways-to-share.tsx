import type { VNode } from 'preact';
import type { Desk } from '../desk.ts';

/** What is offered while there is no shared world. */
export function WaysToShare({ sharing, filing }: Desk): VNode {
  const [task, canStart] = [sharing.task.value, sharing.canStart.value];
  const start = filing.status.value === 'saved' ? 'Start a shared world' : 'Save and start a shared world';
  function connect(event: SubmitEvent): void {
    event.preventDefault();
    const form = new FormData(event.currentTarget as HTMLFormElement);
    void sharing.connect(String(form.get('address')), String(form.get('secret')));
  }
  return (
    <>
      <div class="line">
        <button type="button" class="primary" disabled={!canStart || task !== undefined} onClick={() => sharing.start()}>
          {task === 'starting' ? 'Starting…' : start}
        </button>
        <span class="faint">
          {canStart === false ? 'Only transom edit can start one. Run transom serve, and connect below.' : 'It runs on this machine.'}
        </span>
      </div>
      <form class="line" onSubmit={connect}>
        <span class="faint">Or a server that is running:</span>
        <input name="address" aria-label="Address of the server" placeholder="https://…" required spellcheck={false} />
        <input name="secret" aria-label="Author's secret" placeholder="Author's secret" type="password" required autocomplete="off" />
        <button type="submit" disabled={task !== undefined}>
          {task === 'connecting' ? 'Connecting…' : 'Connect'}
        </button>
      </form>
    </>
  );
}
