import { type Client, CloseCode, ErrorCode, Room, ServerError } from '@colyseus/core';
import { Timing } from '../../engine/app/time.ts';
import { describeFault, TransomError } from '../../engine/error.ts';
import { CLOSINGS, type ClosingCode, MESSAGES, type Revised, type WorldStatus } from '../../systems/net/handshake.ts';
import type { Hello } from '../../systems/net/protocol.ts';
import { CHECKPOINT_SECONDS } from '../../systems/net/server/checkpoints.ts';
import { Connection } from './connection.ts';
import type { PlayerRecord } from './database/players.ts';
import { HostedWorld } from './hosted-world.ts';
import type { Hosting } from './hosting.ts';
import { BUSY, type Outcome, outcomeOf, refusalOf } from './refusal.ts';

/** Seats that may be reserved and not yet taken, over and above the players. */
const MOST_WAITING = 1000;
/** The ways for a connection to end that its client did not choose. */
const DROPS: readonly unknown[] = [CloseCode.NO_STATUS_RECEIVED, CloseCode.ABNORMAL_CLOSURE, CloseCode.MAY_TRY_RECONNECT];

/** The rooms of a process, from when they begin to open. */
export interface Rooms {
  readonly all: Set<WorldRoom>;
  isStopping: boolean;
}

/** The Colyseus room of one world. The methods that give an `Outcome` may be called from any process. */
export class WorldRoom extends Room {
  override autoDispose = false;
  readonly #hosting: Hosting;
  readonly #rooms: Rooms;
  /** By session. */
  readonly #connections = new Map<string, Connection>();
  #world!: HostedWorld;
  #isOpen = false;
  /** Until then it is not stepped, so that one whose game would throw can still be revised. */
  #hasBeenJoined = false;
  #closed: Promise<boolean> | undefined;
  #idleSeconds = 0;
  #sinceChores = 0;

  constructor(hosting: Hosting, rooms: Rooms) {
    super();
    this.#hosting = hosting;
    this.#rooms = rooms;
    this.maxClients = hosting.maxPlayers + MOST_WAITING;
  }

  get isFailing(): boolean {
    return this.#isOpen && (this.#world.lease.isFailing || this.#world.lease.hasLapsed);
  }

  /** Only an error's message reaches the process that asked for the room, so that is a `Refusal` in JSON. */
  override async onCreate({ world }: { readonly world: string }): Promise<void> {
    try {
      if (this.#rooms.isStopping) throw new TransomError(BUSY);
      this.#world = await HostedWorld.open(this.#hosting, world, this.roomId);
    } catch (error) {
      throw new ServerError(ErrorCode.APPLICATION_ERROR, JSON.stringify(refusalOf(error)));
    }
    this.#isOpen = true;
    this.#rooms.all.add(this);
    this.onMessageBytes(MESSAGES.play, (client: Client, bytes: Buffer) => this.#connections.get(client.sessionId)?.receive(bytes));
    const { app } = this.#world.shared;
    let last = performance.now();
    this.setSimulationInterval(() => {
      const before = last;
      last = performance.now();
      this.#tick((last - before) / 1000);
    }, app.world.resource(Timing).step * 1000);
    // Set any earlier, this would start a timer of its own in place of the one that it stops.
    this.patchRate = null;
  }

  override async onJoin(client: Client, hello: Hello, player: PlayerRecord): Promise<void> {
    const connection = new Connection(client, hello);
    try {
      connection.seat = await this.#world.join(player, hello, connection);
      if (!this.#isOpen) throw new TransomError({ ...CLOSINGS['server-stopping'], code: 'server-stopping' });
    } catch (error) {
      throw new ServerError(ErrorCode.APPLICATION_ERROR, describeFault(refusalOf(error)));
    }
    for (const former of this.#connections.values()) {
      if (former.seat !== connection.seat) continue;
      former.seat = undefined;
      former.dismiss('seat-taken');
    }
    this.#connections.set(client.sessionId, connection);
    this.#hasBeenJoined = true;
  }

  override onDrop(client: Client, code?: number): void {
    const connection = this.#connections.get(client.sessionId);
    if (!connection?.seat || connection.dismissal || !DROPS.includes(code)) return;
    connection.seat.disconnect();
    // When the time is up, Colyseus calls `onLeave`.
    this.allowReconnection(client, this.#hosting.reconnectSeconds).catch(() => {});
  }

  override onReconnect(client: Client): void {
    // Colyseus is about to read `WebSocket.OPEN`, and Node 20 has no such global.
    globalThis.WebSocket ??= client.ref.constructor as typeof WebSocket;
    const connection = this.#connections.get(client.sessionId) as Connection;
    connection.attach(client);
    if (connection.seat && !connection.dismissal) this.#world.shared.join(connection.seat.identity, connection.hello, connection);
    else connection.dismiss(connection.dismissal ?? 'seat-taken');
  }

  override onLeave(client: Client): void {
    const seat = this.#connections.get(client.sessionId)?.seat;
    this.#connections.delete(client.sessionId);
    if (seat && this.#isOpen) this.#world.leave(seat);
  }

  override onBeforeShutdown(): void {
    void this.close('server-stopping');
  }

  expect(player: string): Promise<Outcome<void>> {
    this.#idleSeconds = 0;
    return this.#answer(async () => this.#world.requireRoomFor(player));
  }

  revise(text: string, expected: number | null): Promise<Outcome<Revised>> {
    return this.#answer(() => this.#world.revise(text, expected));
  }

  status(): Promise<Outcome<WorldStatus>> {
    return this.#answer(async () => {
      const { name: world, shared } = this.#world;
      const players = Array.from(shared.seats.values(), ({ identity: { id, name }, line }) => ({ id, name, isConnected: !!line }));
      return { world, revision: shared.revision.number, isRunning: true, players };
    });
  }

  /** Saves the world, lets it go and tells its players why. Says whether the last checkpoint was kept, if one was due. */
  close(reason: ClosingCode): Promise<boolean> {
    this.#isOpen = false;
    this.#closed ??= this.#close(reason);
    return this.#closed;
  }

  async #close(reason: ClosingCode): Promise<boolean> {
    this.setSimulationInterval(undefined);
    const isSaved = await this.#world.close();
    for (const connection of this.#connections.values()) connection.dismiss(reason, this.#world.failure);
    this.#rooms.all.delete(this);
    void this.disconnect(CLOSINGS[reason].number);
    return isSaved;
  }

  async #answer<Value>(work: () => Promise<Value>): Promise<Outcome<Value>> {
    return this.#isOpen ? outcomeOf(work()) : { refusal: BUSY };
  }

  #tick(seconds: number): void {
    const world = this.#world;
    const mayBeElsewhere = this.#hosting.isClustered && world.lease.hasLapsed;
    if (this.#hasBeenJoined && !mayBeElsewhere) world.guard(() => world.shared.app.update(seconds));
    if (world.failure || world.lease.isLost) return void this.close(world.failure ? 'world-failed' : 'world-moved');
    this.#idleSeconds = world.isBusy ? 0 : this.#idleSeconds + seconds;
    // One that cannot be saved stays, so that it loses nothing.
    if (this.#idleSeconds >= this.#hosting.idleSeconds && !this.isFailing) return void this.close('server-stopping');
    this.#sinceChores += seconds;
    if (this.#sinceChores < CHECKPOINT_SECONDS) return;
    this.#sinceChores = 0;
    if (mayBeElsewhere) world.lease.renew().catch(() => {});
    // Only its steps would make the checkpoints that keep its lease.
    else if (!this.#hasBeenJoined) world.guard(() => void world.shared.flush().catch(() => {}));
    // Lists the room again, in case Redis has restarted or another process has taken this one for dead.
    if (this.#hosting.isClustered) void this.setMetadata({ world: world.name });
  }
}
