import { Page } from '../../components/page.ts';
import type { App } from '../../engine/app/app.ts';
import { Warn } from '../../engine/app/warnings.ts';
import { type Fault, TransomError } from '../../engine/error.ts';
import { sleep } from '../../engine/sleep.ts';
import { ClientMirror } from '../../systems/net/client/plugin.ts';
import type { Admission } from '../../systems/net/handshake.ts';
import { PROTOCOL, type ServerMessage } from '../../systems/net/protocol.ts';
import { askToJoin } from './ask-to-join.ts';
import { Connection, ConnectionChanged } from './connection.ts';
import { browserStore, type CredentialStore } from './credentials.ts';
import type { NetOptions } from './options.ts';
import { Setback } from './setback.ts';
import { loadRoomClass, Socket, type Ticket } from './socket.ts';

/** Milliseconds between tries. Each wait is twice the last, less a random part, so that a server's players do not all return at once. */
const FIRST_WAIT = 200;
const LONGEST_WAIT = 4000;
/** A client that has never played gives up after this many. One that has played never does. */
const FIRST_TRIES = 4;

/** A player's stay in a shared world, over as many connections as it takes. */
export class Visit {
  readonly #app: App;
  readonly #address: URL;
  readonly #options: NetOptions;
  readonly #store: CredentialStore;
  #admission: Admission | undefined;
  #returnTicket: Ticket | undefined;
  #failures = 0;
  #settle = (): void => {};

  constructor(app: App, address: URL, options: NetOptions) {
    this.#app = app;
    this.#address = address;
    this.#options = options;
    this.#store = options.credentials ?? browserStore(`${address} ${options.name ?? ''}`);
    app.world.insertResource(Connection, { state: 'joining', fault: null, seat: null });
  }

  /** Resolves when it is first playing, or has ended. */
  begin(): Promise<void> {
    this.#stay().catch((error: unknown) => this.#end(error));
    return new Promise((resolve) => (this.#settle = resolve));
  }

  async #stay(): Promise<never> {
    const { world, disposed } = this.#app;
    for (;;) {
      const reason = await this.#connect().catch((error: unknown) => error);
      const hasPlayed = world.resource(Connection).seat !== null;
      disposed.throwIfAborted();
      if (!(reason instanceof Setback) || (++this.#failures >= FIRST_TRIES && !hasPlayed)) throw reason;
      this.#tell({ state: hasPlayed ? 'reconnecting' : 'joining', fault: reason.fault });
      await sleep(Math.min(FIRST_WAIT * 2 ** (this.#failures - 1), LONGEST_WAIT) * (1 - Math.random() / 2), disposed);
    }
  }

  /** Resolves, once the connection is over, with why. A dropped one is mended if its room is still there. Otherwise it joins anew. */
  async #connect(): Promise<unknown> {
    const { world, disposed } = this.#app;
    const mirror = world.resource(ClientMirror);
    const Room = await loadRoomClass();
    const ticket = this.#returnTicket ?? (await this.#join()).reservation;
    disposed.throwIfAborted();
    const socket = new Socket(new Room(ticket.name), this.#address, ticket, (message) => this.#receive(message), disposed);
    mirror.connect((message) => socket.send(message));
    const reason = await socket.ended;
    mirror.disconnect();
    this.#returnTicket = socket.returnTicket;
    return reason;
  }

  async #join(): Promise<Admission> {
    const { world = this.#admission?.world, name, hops } = this.#options;
    const credential = this.#admission?.credential ?? (await quietly(() => this.#store.read())) ?? undefined;
    const admission = await askToJoin(this.#address, { protocol: PROTOCOL, world, name, hops, credential }, this.#app.disposed);
    this.#admission = admission;
    if (admission.credential !== credential) await quietly(() => this.#store.write(admission.credential));
    return admission;
  }

  #receive(message: ServerMessage): void {
    const mirror = this.#app.world.resource(ClientMirror);
    mirror.receive(message);
    if (!mirror.isInPlay || !mirror.welcome || this.#app.world.resource(Connection).state === 'playing') return;
    const { world, player } = this.#admission as Admission;
    this.#failures = 0;
    this.#tell({ state: 'playing', fault: null, seat: { world, player, hops: mirror.welcome.hops } });
    this.#settle();
  }

  #end(reason: unknown): void {
    const fault = faultOf(reason);
    this.#tell({ state: 'ended', fault });
    if (!this.#app.disposed.aborted) this.#app.world.resource(Warn)(fault);
    this.#settle();
  }

  #tell(changes: Partial<Connection>): void {
    const { world, disposed } = this.#app;
    const connection = { ...world.resource(Connection), ...changes };
    world.insertResource(Connection, connection);
    if (disposed.aborted) return;
    world.send(ConnectionChanged, connection);
    world.resource(Page).send(ConnectionChanged, connection);
  }
}

/** Storage may be blocked, full or not there at all. */
async function quietly<Result>(work: () => Result): Promise<Awaited<Result> | undefined> {
  try {
    return await work();
  } catch {
    return undefined;
  }
}

function faultOf(reason: unknown): Fault {
  if (reason instanceof TransomError) return reason.fault;
  return { code: 'client-failed', message: `The client could not follow its server (${reason}).`, fix: 'Reload the page.' };
}
