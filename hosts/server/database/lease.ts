import { TransomError } from '../../../engine/error.ts';
import type { Checkpoint, SavedWorld } from '../../../systems/net/server/saved-world.ts';
import { type Database, fromStored, toStored } from './database.ts';
import { IS_HELD, LEASE_SECONDS } from './worlds.ts';

const RENEW = 'renewed_at = now(), backend = pg_backend_pid()';
const IS_OURS = 'name = $1 and lease = $2 and room is not null';

const TAKE = `
  update transom_worlds set lease = lease + 1, checkpoint = 0, room = $2, ${RENEW}
  where name = $1 and not ${IS_HELD}
  returning lease`;

/**
 * One statement, so that it lands whole. Every part hangs on `held`, which is empty for a process that has lost the world, and for a
 * write that was given up on and has been overtaken by its retry.
 */
const KEEP = `
  with held as (
    update transom_worlds set checkpoint = $3, revision = coalesce($4, revision), level = coalesce($5, level), ${RENEW}
    where ${IS_OURS} and checkpoint < $3
    returning name
  ), given as (
    select name, sha256(convert_to(key, 'UTF8')) as digest, key, value, turn
    from held, unnest($6::text[], $7::text[]) with ordinality as given (key, value, turn)
  ), deleted as (
    delete from transom_rows using given where world = given.name and key_digest = given.digest and given.value is null
  ), written as (
    insert into transom_rows (world, key_digest, key, value)
    select name, digest, key, value from given where value is not null order by turn
    on conflict (world, key_digest) do update set value = excluded.value
  ), placed as (
    insert into transom_places (world, player, place)
    select name, player, place from held, unnest($8::text[], $9::text[]) as given (player, place)
    on conflict (world, player) do update set place = excluded.place where transom_places.place <> excluded.place
  )
  select name from held`;

/** The sole right to write one world. Each taking has a higher number, which fences out whoever had it before. */
export class Lease {
  /** Another has taken the world, so nothing more can be written. */
  isLost = false;
  /** The latest write failed. */
  isFailing = false;
  readonly #database: Database;
  readonly #key: readonly [world: string, lease: number];
  #checkpoints = 0;
  #renewedAt = performance.now();

  /** Nothing, if the world is held. */
  static async take(database: Database, world: string, room: string): Promise<Lease | undefined> {
    const [taken] = await database.query<{ lease: number }>(TAKE, [world, room]);
    return taken && new Lease(database, world, taken.lease);
  }

  private constructor(database: Database, world: string, number: number) {
    this.#database = database;
    this.#key = [world, number];
  }

  /** Whether so long has passed without a write that another process may have taken the world. */
  get hasLapsed(): boolean {
    return performance.now() - this.#renewedAt > LEASE_SECONDS * 1000;
  }

  /** The level's text alone, for a world that has never been started. */
  async load(): Promise<string | SavedWorld> {
    const [world] = this.#key;
    const levelSql = 'select revision, level from transom_worlds where name = $1';
    const [{ revision, level }] = await this.#database.query<{ revision: number; level: string }>(levelSql, [world]);
    if (revision === 0) return fromStored(level);
    const rowsSql = 'select key, value from transom_rows where world = $1 order by position';
    const rows = await this.#database.query<{ key: string; value: string }>(rowsSql, [world]);
    return {
      revision: { number: revision, text: fromStored(level) },
      rows: new Map(rows.map(({ key, value }) => [fromStored(key), fromStored(value)])),
    };
  }

  async placeOf(player: string): Promise<string | undefined> {
    const sql = 'select place from transom_places where world = $1 and player = $2';
    const [found] = await this.#database.query<{ place: string }>(sql, [this.#key[0], player]);
    return found && fromStored(found.place);
  }

  /** It renews the lease too. */
  keep({ revision, rows, places }: Checkpoint): Promise<void> {
    const lists = [rows.keys(), rows.values(), places.keys(), places.values()];
    const columns = lists.map((list) => Array.from(list, (text) => text && toStored(text)));
    return this.#write(KEEP, [++this.#checkpoints, revision?.number ?? null, revision ? toStored(revision.text) : null, ...columns]);
  }

  renew(): Promise<void> {
    return this.#write(`update transom_worlds set ${RENEW} where ${IS_OURS} returning name`, []);
  }

  async release(): Promise<void> {
    await this.#database.query(`update transom_worlds set room = null where ${IS_OURS}`, this.#key);
  }

  async #write(sql: string, parameters: readonly unknown[]): Promise<void> {
    const sentAt = performance.now();
    const held = await this.#database.query(sql, [...this.#key, ...parameters]).catch((error: unknown) => {
      this.isFailing = true;
      throw error;
    });
    if (held.length === 0) {
      this.isLost = true;
      throw new TransomError({ code: 'world-moved', message: 'Another process has taken up the world.', fix: 'Try again.' });
    }
    this.isFailing = false;
    this.#renewedAt = sentAt;
  }
}
