import type { Room } from '@colyseus/sdk';
import { type Fault, TransomError } from '../../engine/error.ts';
import { type Admission, CLOSINGS, type Closing, MESSAGES, packMessage } from '../../systems/net/handshake.ts';
import type { ClientMessage, ServerMessage } from '../../systems/net/protocol.ts';
import { Setback } from './setback.ts';

/** A server speaks many times a second, so a socket that is silent at this many looks in a row is dead. A stall here costs only one. */
const LOOK_EVERY = 2000;
const MOST_SILENT_LOOKS = 5;

const LOST: Fault = { code: 'connection-lost', message: 'The connection to the server was lost.', fix: 'Check the network.' };

/** What opens a socket: a seat's reservation and, to mend a connection that dropped, that one's token. */
export type Ticket = Admission['reservation'] & { readonly publicAddress?: string; readonly reconnectionToken?: string };

export async function loadRoomClass(): Promise<typeof Room> {
  // With the `catch` just here, a bundler lets the package be missing.
  const sdk = await import('@colyseus/sdk').catch((cause: unknown) => {
    const message = 'Joining a shared world needs @colyseus/sdk, which could not be loaded.';
    throw new TransomError({ code: 'missing-package', message, fix: 'Install it: npm install @colyseus/sdk@0.17' }, { cause });
  });
  return sdk.Room;
}

/**
 * One connection to a Colyseus room, used once. The SDK's own retries are off: their timer cannot be cancelled, and they would replay
 * commands that a new welcome has made void. Its `Client` is left out too, since that throws where storage is blocked.
 */
export class Socket {
  /** Resolves with why it is over. */
  readonly ended: Promise<unknown>;
  readonly #room: Room;
  readonly #ticket: Ticket;
  #end!: (reason: unknown) => void;
  #farewell: Fault | undefined;
  #silentLooks = 0;

  constructor(room: Room, address: URL, ticket: Ticket, receive: (message: ServerMessage) => void, signal: AbortSignal) {
    this.#room = room;
    this.#ticket = ticket;
    room.roomId = ticket.roomId;
    room.reconnection.enabled = false;
    room.onMessage(MESSAGES.play, (message: ServerMessage) => this.#hear(message, receive));
    room.onMessage(MESSAGES.farewell, (fault: Fault) => (this.#farewell = fault));
    room.onError((code) => this.#end(this.#reasonFor(code)));
    room.onLeave((code) => this.#end(this.#reasonFor(code)));
    room.connect(endpointOf(address, ticket), {});
    const watch = setInterval(() => ++this.#silentLooks > MOST_SILENT_LOOKS && this.#end(new Setback(LOST)), LOOK_EVERY);
    const leave = (): void => this.#end(signal.reason);
    signal.addEventListener('abort', leave);
    this.ended = new Promise((resolve) => {
      this.#end = (reason) => {
        clearInterval(watch);
        signal.removeEventListener('abort', leave);
        this.#close(reason instanceof Setback);
        resolve(reason);
      };
    });
  }

  /** For Colyseus's reconnection, if the room ever took this socket in. */
  get returnTicket(): Ticket | undefined {
    const reconnectionToken = this.#room.reconnectionToken?.split(':')[1];
    return reconnectionToken && !this.#farewell ? { ...this.#ticket, reconnectionToken } : undefined;
  }

  send(message: ClientMessage): void {
    if (this.#room.connection.isOpen) this.#room.sendBytes(MESSAGES.play, packMessage(message));
  }

  #hear(message: ServerMessage, receive: (message: ServerMessage) => void): void {
    this.#silentLooks = 0;
    try {
      receive(message);
    } catch (error) {
      this.#end(error);
    }
  }

  /** Unless it is told that the player has left, the server keeps their seat for a while. */
  #close(mayReturn: boolean): void {
    const { connection } = this.#room;
    if (connection.isOpen && !mayReturn) this.#room.leave();
    connection.events.onmessage = undefined;
    connection.close();
  }

  #reasonFor(closeCode: number): TransomError {
    const closings = Object.entries<Closing>(CLOSINGS);
    const [code, closing] = closings.find(([, { number }]) => number === closeCode) ?? [];
    const fault = this.#farewell ?? (code && closing ? { code, message: closing.message, fix: closing.fix } : LOST);
    return closing?.mayReturn === false ? new TransomError(fault) : new Setback(fault);
  }
}

function endpointOf(address: URL, { publicAddress, processId, roomId, sessionId, reconnectionToken }: Ticket): string {
  const base = publicAddress ? `${address.protocol}//${publicAddress}/` : address.href;
  const query = new URLSearchParams({ sessionId, ...(reconnectionToken && { reconnectionToken }) });
  return `${base.replace(/^http/, 'ws')}${processId}/${roomId}?${query}`;
}
