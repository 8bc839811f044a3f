// How a client finds, joins and leaves a server's world, and how an author changes one. protocol.ts has what is said in between.
//
// To join, POST a `JoinRequest` to `ROUTES.join`, keep the credential of the `Admission`, and give its reservation to Colyseus's
// `consumeSeatReservation`. Colyseus mends a dropped connection by itself, after which a new welcome comes. Once it gives up, or the
// connection is closed for a reason that `mayReturn`, join again.
import type { Fault } from '../../engine/error.ts';
import type { LevelFault } from '../levels/level-fault.ts';
import type { ClientMessage, Hello } from './protocol.ts';

/** Relative to the server's address, so that a proxy may put it under a path. Each refuses with a `Refusal`, and answers any origin. */
export const ROUTES = {
  join: 'join',
  /** GET `file?path=…`, as `servedFiles` does. */
  file: 'file',
  health: 'healthz',
  /**
   * The author's, with `Authorization: Bearer SECRET`. Each takes `?world=NAME`, and without it means the default world.
   * GET gives a `WorldStatus`. POST starts the world from the level in its body, and PUT applies that as a revision, with
   * `&expect=N` only to revision N. Both give a `Revised`.
   */
  world: 'author/world',
} as const;

/** The names of Colyseus's messages. */
export const MESSAGES = {
  /** From the server, a `ServerMessage`. From a client, by `sendBytes`, what `packMessage` gives. */
  play: 'play',
  /** The `Fault` for which the server is about to close the connection. It says more than the close code can. */
  farewell: 'farewell',
} as const;

export const NET_LIMITS = {
  messageBytes: 16_384,
  messagesPerSecond: 120,
  /** What may come at once, after a stall. */
  messageBurst: 600,
  joinBytes: 4096,
  /** Of a player or a world, in UTF-16 code units. */
  nameLength: 64,
  levelBytes: 16 * 2 ** 20,
} as const;

export interface JoinRequest extends Hello {
  /** By default, the one that the server was started with. */
  readonly world?: string;
  /** By default, what the player was last called. */
  readonly name?: string;
  /** From an earlier `Admission` to any world of this server. With none, or one that the server does not know, the player is new. */
  readonly credential?: string;
}

export interface Admission {
  readonly world: string;
  /** The `id` of the avatar's `Player`. */
  readonly player: string;
  /** A secret. It differs from the request's only if the player is new. */
  readonly credential: string;
  readonly reservation: { readonly name: string; readonly sessionId: string; readonly roomId: string; readonly processId?: string };
}

/** The body of an answer whose status is 400 or more. From 500 up, it is worth asking again later. */
export interface Refusal extends Fault {
  /** Of a level that was refused. */
  readonly errors?: readonly LevelFault[];
  readonly warnings?: readonly LevelFault[];
}

export interface Revised {
  readonly world: string;
  readonly revision: number;
  readonly warnings: readonly LevelFault[];
}

export interface WorldStatus {
  readonly world: string;
  readonly revision: number;
  /** False while it is only in the database, for want of players. */
  readonly isRunning: boolean;
  readonly players: readonly { readonly id: string; readonly name: string; readonly isConnected: boolean }[];
}

export interface Closing {
  /** The WebSocket's close code. */
  readonly number: number;
  readonly message: string;
  readonly fix: string;
  /** Whether a client should join again by itself. */
  readonly mayReturn: boolean;
}

const MEND = 'Reload the page, or update the game.';
const WAIT = 'Join again in a moment.';

/** Why a server closes a connection, by the code of the fault. After any other close code, a client may return. */
export const CLOSINGS = {
  'message-too-large': { number: 1009, message: `A message was over ${NET_LIMITS.messageBytes} bytes.`, fix: MEND, mayReturn: false },
  'server-stopping': { number: 4001, message: 'The server is stopping.', fix: WAIT, mayReturn: true },
  'seat-taken': { number: 4100, message: 'This player has joined from somewhere else.', fix: 'Play there, or reload.', mayReturn: false },
  'malformed-message': { number: 4101, message: 'The server could not read a message.', fix: MEND, mayReturn: false },
  'too-many-messages': {
    number: 4102,
    message: `The client sent more than ${NET_LIMITS.messagesPerSecond} messages a second.`,
    fix: MEND,
    mayReturn: false,
  },
  'world-failed': { number: 4103, message: 'The world has stopped, for a fault in the game.', fix: 'Tell its author.', mayReturn: false },
  'world-moved': { number: 4104, message: 'Another process has taken up the world.', fix: WAIT, mayReturn: true },
} as const satisfies Record<string, Closing>;

export type ClosingCode = keyof typeof CLOSINGS;

/** It is JSON, because a few bytes of MessagePack can ask their reader for any amount of memory. */
export function packMessage(message: ClientMessage): Uint8Array {
  return new TextEncoder().encode(JSON.stringify(message));
}
