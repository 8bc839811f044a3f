import { type Client, ClientState, getMessageBytes, Protocol } from '@colyseus/core';
import type { WebSocketClient } from '@colyseus/ws-transport';
import { type Fault, TransomError } from '../../engine/error.ts';
import { CLOSINGS, type ClosingCode, MESSAGES, NET_LIMITS } from '../../systems/net/handshake.ts';
import type { Hello, ServerMessage } from '../../systems/net/protocol.ts';
import type { Line, Seat } from '../../systems/net/server/seat.ts';

/** Unsent, beyond what the system's own buffers hold. */
const CONGESTED_BYTES = 2 ** 16;
/** Colyseus's own messages of one byte. */
const SIGNALS: readonly number[] = [Protocol.JOIN_ROOM, Protocol.LEAVE_ROOM, Protocol.PING];

/** One client, through however many sockets its reconnections take. It vets each frame before Colyseus parses any of it. */
export class Connection implements Line {
  readonly hello: Hello;
  seat: Seat | undefined;
  /** Why it was sent away. It may not reconnect. */
  dismissal: ClosingCode | undefined;
  readonly #heading = getMessageBytes.raw(Protocol.ROOM_DATA_BYTES, MESSAGES.play);
  #client: WebSocketClient;
  #allowance: number = NET_LIMITS.messageBurst;
  #countedAt = performance.now();

  constructor(client: Client, hello: Hello) {
    this.#client = client as WebSocketClient;
    this.hello = hello;
    this.attach(client);
  }

  /** Call it while the client is joining, so that these listeners come before Colyseus's. */
  attach(client: Client): void {
    this.#client = client as WebSocketClient;
    client.ref.on('message', (frame: Buffer) => this.#vet(frame));
    client.ref.on('ping', () => this.#count());
    client.ref.on('pong', () => this.#count());
    // The socket has closed itself already, with a code that says why.
    client.ref.on('error', () => {
      this.dismissal ??= 'malformed-message';
    });
  }

  send(message: ServerMessage): void {
    this.#client.send(MESSAGES.play, message);
  }

  isCongested(): boolean {
    return this.#client.state !== ClientState.JOINED || this.#client.ref.bufferedAmount > CONGESTED_BYTES;
  }

  /** Takes the bytes of a message. One that can be read but not obeyed is refused, and play goes on. */
  receive(bytes: Buffer): void {
    try {
      const message: unknown = JSON.parse(bytes.toString());
      if (this.seat?.line === this) this.seat.receive(message);
    } catch (error) {
      if (!(error instanceof TransomError)) this.dismiss('malformed-message');
      else if (!this.isCongested()) this.send({ type: 'refusal', fault: error.fault });
    }
  }

  dismiss(code: ClosingCode, fault?: Fault): void {
    const { number, message, fix } = CLOSINGS[code];
    this.dismissal ??= code;
    this.#client.send(MESSAGES.farewell, fault ?? { code, message, fix });
    // Colyseus reads nothing more from a client that is leaving.
    this.#client.state = ClientState.LEAVING;
    this.#client.leave(number, code);
    if (this.seat?.line === this) this.seat.disconnect();
  }

  #vet(frame: Buffer): void {
    this.#count();
    const isKnown = frame.length === 1 ? SIGNALS.includes(frame[0]) : this.#heading.equals(frame.subarray(0, this.#heading.length));
    if (!isKnown && !this.dismissal) this.dismiss('malformed-message');
  }

  #count(): void {
    const now = performance.now();
    const earned = ((now - this.#countedAt) / 1000) * NET_LIMITS.messagesPerSecond;
    this.#allowance = Math.min(this.#allowance + earned, NET_LIMITS.messageBurst) - 1;
    this.#countedAt = now;
    if (this.#allowance >= 0) return;
    if (!this.dismissal) this.dismiss('too-many-messages');
    // It has been told, and goes on sending.
    else if (this.#allowance < -NET_LIMITS.messageBurst * 10) this.#client.ref.terminate();
  }
}
