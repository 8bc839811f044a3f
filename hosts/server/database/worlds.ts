import { type Database, toStored } from './database.ts';

/** For how long a process that has stopped writing keeps its world. */
export const LEASE_SECONDS = 10;

/** Of a row of `transom_worlds`. A process that dies takes its connections with it, so nobody need wait for its lease to run out. */
export const IS_HELD = `(room is not null
  and renewed_at > now() - interval '${LEASE_SECONDS} seconds'
  and exists (select from pg_stat_activity where pid = backend))`;

export interface WorldRecord {
  /** 0 until it has first been started. */
  readonly revision: number;
  /** The id of the Colyseus room that last took it up, unless that has let it go. */
  readonly room: string | null;
  readonly isHeld: boolean;
}

export async function findWorld(database: Database, name: string): Promise<WorldRecord | undefined> {
  const sql = `select revision, room, ${IS_HELD} as "isHeld" from transom_worlds where name = $1`;
  return (await database.query<WorldRecord>(sql, [name]))[0];
}

/** Says whether it was added. It takes the place of one that never managed to start. */
export async function addWorld(database: Database, name: string, level: string): Promise<boolean> {
  const sql = `
    insert into transom_worlds (name, level) values ($1, $2)
    on conflict (name) do update set level = $2
    where exists (select from transom_worlds where name = $1 and revision = 0 and not ${IS_HELD})
    returning name`;
  return (await database.query(sql, [name, toStored(level)])).length > 0;
}

/** For a database that no other process can have open. PGlite's one connection has the same number in every run. */
export async function releaseAll(database: Database): Promise<void> {
  await database.query('update transom_worlds set room = null');
}
