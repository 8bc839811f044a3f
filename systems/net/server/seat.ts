import { Holding } from '../../../components/character.ts';
import { ChildOf, StepMotion } from '../../../components/transform.ts';
import { differences } from '../../../engine/ecs/differences.ts';
import type { Entity, EntityHandle } from '../../../engine/ecs/entity.ts';
import type { World } from '../../../engine/ecs/world.ts';
import type { Components } from '../../saves/recollect.ts';
import { roomOf } from '../../transform/hierarchy.ts';
import { PREDICTED_TYPES } from '../predicted-types.ts';
import type { Correction, EntityNews, ServerMessage } from '../protocol.ts';
import { Inbox } from './inbox.ts';
import type { Ledger } from './ledger.ts';
import { Outbox } from './outbox.ts';
import { readMessage } from './read-message.ts';
import { netIdOf, withNetIds } from './wire.ts';

/** Who a player is. The host has checked their credential. */
export interface Identity {
  readonly id: string;
  readonly name: string;
  /** What a checkpoint last gave as their place, if they have been here before. */
  readonly place?: string;
}

/** The host's end of a connection. */
export interface Line {
  send(message: ServerMessage): void;
  /** Whether earlier messages are still piled up unsent. Updates are then skipped, and a baseline follows. */
  isCongested(): boolean;
}

/** Steps. A baseline is costly, so however often a client asks it gets no more than one in this long. */
const BETWEEN_BASELINES = 30;

/** One player's place in a shared world, from joining to leaving. It outlasts a dropped connection. */
export class Seat {
  readonly identity: Identity;
  readonly outbox: Outbox;
  inbox = new Inbox();
  line: Line | undefined;
  hops = 0;
  avatar: EntityHandle | undefined;
  /** Its avatar as it was last saved. */
  place: string | undefined;
  /** Crossings and teleports since it joined. */
  travels = 0;
  #needsBaseline = true;
  #nextBaseline = 0;
  #whereabouts: string | undefined;

  constructor(identity: Identity, ledger: Ledger) {
    this.identity = identity;
    this.place = identity.place;
    this.outbox = new Outbox(ledger);
  }

  /** Takes a message from its client. Throws a `TransomError` to refuse it, and is then as it was. */
  receive(unchecked: unknown): void {
    const message = readMessage(unchecked);
    if (message.type === 'input') this.inbox.put(message.first, message.commands);
    else this.#needsBaseline = true;
  }

  /** Its avatar stands still until it is connected again, or leaves. */
  disconnect(): void {
    this.line = undefined;
    this.inbox = new Inbox();
    this.#needsBaseline = true;
    this.#nextBaseline = 0;
  }

  /** Whether it is to be sent this update. */
  isDue(tick: number): boolean {
    const isOpen = this.line !== undefined && !this.line.isCongested();
    this.#needsBaseline ||= !isOpen;
    if (!this.#needsBaseline) return true;
    if (!isOpen || tick < this.#nextBaseline) return false;
    this.outbox.forget();
    this.#needsBaseline = false;
    this.#nextBaseline = tick + BETWEEN_BASELINES;
    return true;
  }

  /** Says whether its avatar has got somewhere, since the last call, other than through the space between. */
  noteTravel(world: World, avatar: Entity): boolean {
    const former = this.#whereabouts;
    this.#whereabouts = [netIdOf(world, avatar), roomOf(world, avatar), world.columns(StepMotion).jumps[avatar]].join();
    if (former === undefined || former === this.#whereabouts) return false;
    this.travels++;
    return true;
  }

  /** `notes` are what systems remember of each entity. */
  correction(world: World, avatar: Entity, notes: ReadonlyMap<Entity, Components>): Correction {
    const held = world.target(avatar, Holding);
    const bodies = held && !world.has(held, ChildOf) ? [avatar, held] : [avatar];
    return { ack: this.inbox.ack, bodies: bodies.map((body) => stateOf(world, body, notes.get(body))) };
  }
}

function stateOf(world: World, body: Entity, notes: Components | undefined): EntityNews {
  const components = PREDICTED_TYPES.flatMap((type) => {
    const values = notes?.get(type) ?? (world.has(body, type) && world.get(body, type));
    return values ? [[type.name, differences(type.fields, type.defaults, withNetIds(world, type, values))]] : [];
  });
  return { id: netIdOf(world, body), components: Object.fromEntries(components) };
}
