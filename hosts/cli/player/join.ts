// Runs in the browser, on the page that `transom serve` serves. With `?worker`, the same script is the page's worker too.

import type { Plugin } from '../../../engine/app/app.ts';
import { describeFault } from '../../../engine/error.ts';
import { playerColor } from '../../../systems/net/client/figures/player-color.ts';
import { NET_LIMITS } from '../../../systems/net/handshake.ts';
import { type Connection, ConnectionChanged } from '../../net/connection.ts';
import { launch } from '../../worker/launch.ts';
import { runInWorker } from '../../worker/run-in-worker.ts';
import type { GameModule } from '../game-plugin.ts';
import { ControlsChanged, guestPlugin, type Neighbour, NeighboursChanged } from './guest.ts';
import { find, onUncaught, showError, showProgress } from './shell.ts';

const SECOND_PLAYER = '\nTo be a second player in this browser, add ?name= and another name to the address.';

export { showError };

export function start(file: string, game?: GameModule): void {
  const guest = guestPlugin(new URL(location.href), game);
  if ('WorkerGlobalScope' in globalThis) runInWorker(guest);
  else join(file, guest).catch(showError);
}

async function join(file: string, guest: Plugin): Promise<void> {
  const query = new URLSearchParams(location.search);
  document.title = `${query.get('world') || file} · Transom`;
  onUncaught(showError);
  const game = await launch({
    canvas: find<HTMLCanvasElement>('canvas'),
    worker: query.has('worker') ? () => new Worker(`player.js${location.search}`, { type: 'module' }) : undefined,
    main: async () => ({ default: guest }),
    // All that is worth keeping is the server's.
    checkpointSeconds: Infinity,
    onProgress: showProgress,
  });
  find('progress').hidden = true;
  if (!query.get('name')) offerName(query);
  game.on(NeighboursChanged, showNeighbours);
  game.on(ControlsChanged, ({ keys, touch }) => show('#controls', matchMedia('(pointer: coarse)').matches ? touch : keys));
  game.on(ConnectionChanged, (connection) => {
    showConnection(connection);
    if (connection.state === 'ended') game.dispose();
  });
}

/** The link that an author hands out has no name in it. */
function offerName(query: URLSearchParams): void {
  const [form, input] = [find('#naming'), find<HTMLInputElement>('#naming input')];
  input.maxLength = NET_LIMITS.nameLength;
  form.hidden = false;
  document.addEventListener('pointerlockchange', () => (form.hidden = document.pointerLockElement !== null));
  form.addEventListener('submit', (event) => {
    event.preventDefault();
    query.set('name', input.value.trim());
    location.search = String(query);
  });
}

function showConnection({ state, fault }: Connection): void {
  show('#status', state === 'reconnecting' ? `Reconnecting… ${fault?.message}` : '');
  if (state === 'ended' && fault) showError(describeFault(fault) + (fault.code === 'seat-taken' ? SECOND_PLAYER : ''));
}

function showNeighbours(neighbours: readonly Neighbour[]): void {
  const items = neighbours.map(({ id, name, color, isOwn }) => {
    const item = Object.assign(document.createElement('li'), { textContent: name || 'Nameless', className: isOwn ? 'own' : '' });
    item.style.setProperty('--color', color ?? playerColor(id));
    return item;
  });
  find('#players').replaceChildren(...items);
  find('#players').hidden = items.length === 0;
}

function show(selector: string, text: string): void {
  Object.assign(find(selector), { textContent: text, hidden: text === '' });
}
