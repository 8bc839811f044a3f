import { setTimeout as sleep } from 'node:timers/promises';
import { type IRoomCache, matchMaker } from '@colyseus/core';
import { TransomError } from '../../engine/error.ts';
import { quote } from '../../engine/suggest.ts';
import type { Admission, Revised, WorldStatus } from '../../systems/net/handshake.ts';
import type { Hello } from '../../systems/net/protocol.ts';
import type { Database } from './database/database.ts';
import type { PlayerRecord } from './database/players.ts';
import { findWorld, LEASE_SECONDS, type WorldRecord } from './database/worlds.ts';
import { BUSY, errorOf, isBusy, type Outcome } from './refusal.ts';
import type { WorldRoom } from './world-room.ts';

export const ROOM_NAME = 'world';

/** Long enough for the lease of a process that has hung to run out. */
const PATIENCE_MILLISECONDS = (LEASE_SECONDS + 5) * 1000;
const RETRY_MILLISECONDS = 100;
const ANSWER_MILLISECONDS = { expect: 5000, status: 5000, revise: 120_000 };

/** Reaches a world in whichever process has it. The database says which room that is, and Colyseus says where. */
export class Directory {
  readonly #database: Database;

  constructor(database: Database) {
    this.#database = database;
  }

  /** Starts it, if no process has it. */
  open(world: string): Promise<WorldStatus> {
    return insist(async () => ask(await this.#reach(world), 'status'));
  }

  reserve(world: string, player: PlayerRecord, hello: Hello): Promise<Admission['reservation']> {
    return insist(async () => {
      const room = await this.#reach(world);
      await ask(room, 'expect', player.id);
      return matchMaker.reserveSeatFor(room, hello, player).catch((cause: unknown) => {
        throw new TransomError({ code: 'no-seat', message: 'Too many are joining the world at once.', fix: 'Try again.' }, { cause });
      });
    });
  }

  revise(world: string, text: string, expected: number | null): Promise<Revised> {
    return insist(async () => ask(await this.#reach(world), 'revise', text, expected));
  }

  /** It starts nothing. */
  status(world: string): Promise<WorldStatus> {
    return insist(async () => {
      const record = await this.#recordOf(world);
      const room = await liveRoomOf(record);
      if (room) return ask(room, 'status');
      if (record.isHeld) throw new TransomError(BUSY);
      return { world, revision: record.revision, isRunning: false, players: [] };
    });
  }

  async #reach(world: string): Promise<IRoomCache> {
    const record = await this.#recordOf(world);
    const room = await liveRoomOf(record);
    if (room) return room;
    if (record.isHeld) throw new TransomError(BUSY);
    return matchMaker.createRoom(ROOM_NAME, { world }).catch(({ message }: Error) => {
      throw message.startsWith('{') ? errorOf(JSON.parse(message)) : new Error(message);
    });
  }

  async #recordOf(world: string): Promise<WorldRecord> {
    const record = await findWorld(this.#database, world);
    if (record) return record;
    throw new TransomError({
      code: 'no-such-world',
      message: `There is no world ${quote(world)}.`,
      fix: 'Check its name with its author.',
    });
  }
}

/** Colyseus forgets a process that does not answer, and its rooms. */
async function liveRoomOf({ room }: WorldRecord): Promise<IRoomCache | undefined> {
  const listed = room === null ? undefined : await matchMaker.getRoomById(room);
  if (!listed) return undefined;
  return listed.processId === matchMaker.processId || (await matchMaker.healthCheckProcessId(listed.processId)) ? listed : undefined;
}

async function ask<Value>(room: IRoomCache, method: keyof typeof ANSWER_MILLISECONDS, ...given: unknown[]): Promise<Value> {
  const asking = matchMaker.remoteRoomCall<WorldRoom>(room.roomId, method, given, ANSWER_MILLISECONDS[method]);
  const outcome: Outcome<Value> = await asking.catch((cause: unknown) => {
    const message = 'The process that has the world did not answer.';
    throw new TransomError({ code: 'no-answer', message, fix: "Read the world's status to see what was done, and try again." }, { cause });
  });
  if ('refusal' in outcome) throw errorOf(outcome.refusal);
  return outcome.value;
}

/** Tries again for as long as the world is between two rooms. */
async function insist<Value>(attempt: () => Promise<Value>): Promise<Value> {
  const deadline = performance.now() + PATIENCE_MILLISECONDS;
  for (;;) {
    try {
      return await attempt();
    } catch (error) {
      if (!isBusy(error) || performance.now() > deadline) throw error;
      await sleep(RETRY_MILLISECONDS);
    }
  }
}
