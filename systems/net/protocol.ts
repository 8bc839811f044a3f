// What a client and a server say to each other. It is all plain data, which the transport packs.
import type { Values } from '../../engine/ecs/schema.ts';
import type { Fault } from '../../engine/error.ts';
import type { Command } from './commands.ts';

/** Goes up with any change to this file that the other side would misread. */
export const PROTOCOL = 1;

export const DEFAULT_HOPS = 2;
export const STEPS_PER_UPDATE = 3;
export const MOST_COMMANDS_IN_A_MESSAGE = 32;

/** Stands for an entity of the server's for as long as that lives. It is never used again in the same `run`. 0 is none. */
export type NetId = number;

/** What a client opens with. */
export interface Hello {
  readonly protocol: number;
  /** The most that it wants. It gets the server's if that is fewer, or if it does not say. */
  readonly hops?: number;
}

export type ClientMessage =
  /** One command for each of the client's steps, from the one numbered `first`. */
  | { readonly type: 'input'; readonly first: number; readonly commands: readonly Command[] }
  /** It has missed an update, and needs a baseline. */
  | { readonly type: 'resync' };

export type ServerMessage =
  Welcome | Update | { readonly type: 'saved'; readonly travels: number } | { readonly type: 'refusal'; readonly fault: Fault };

export interface Welcome {
  readonly type: 'welcome';
  readonly protocol: number;
  readonly hops: number;
  /** Differs each time that a world is started. */
  readonly run: string;
  /** By name, the fields of each shared component, so that a client can tell that it has another version of the game. */
  readonly components: Readonly<Record<string, string>>;
  /** The name of the action for each bit of a command. */
  readonly actions: readonly string[];
}

/** By name, the fields that have changed, with a `NetId` for each entity, or `null` for a component that has been removed. */
export type WireComponents = Readonly<Record<string, Values | null>>;

export interface EntityNews {
  readonly id: NetId;
  readonly components: WireComponents;
  /** It is all that there is to know: what differs from the defaults or, for a node, from its file. */
  readonly isWhole?: true;
  /** A node is not spawned, but found in the client's own copy of its model. */
  readonly node?: readonly [model: NetId, key: string];
  /** The links that it has passed on the way to its move. */
  readonly hops?: readonly (readonly [entry: NetId, exit: NetId])[];
}

/** Where an aperture leads for one client: to an exit, or to a room out of interest that shows only as its background. */
export type WireLink =
  | { readonly to: NetId; readonly oneWay: boolean; readonly viewOnly: boolean; readonly gravity: 'room' | 'carry' }
  | { readonly background: string };

/** The exact state of what a client predicts, once the server has obeyed its commands up to `ack`. The avatar is first. */
export interface Correction {
  readonly ack: number;
  readonly bodies: readonly EntityNews[];
}

/** What has changed in a client's interest since its last update or, in a baseline, all that is in it. */
export interface Update {
  readonly type: 'update';
  /** Counts this client's updates, so that it can tell when it has missed one. */
  readonly serial: number;
  /** Counts the server's steps. */
  readonly tick: number;
  readonly isBaseline: boolean;
  readonly entities: readonly EntityNews[];
  /** See moves.ts. A `Transform` that comes as a component instead has jumped. */
  readonly moves: Uint8Array;
  readonly gone: readonly NetId[];
  readonly links: readonly (readonly [entry: NetId, link: WireLink | null])[];
  /** By id, those that were made in code and that the client has not had yet. */
  readonly assets: Values;
  /** By name. */
  readonly settings: Readonly<Record<string, Values>>;
  readonly own: Correction;
}
