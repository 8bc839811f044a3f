import { TransomError } from '../../../engine/error.ts';
import type { Database } from './database.ts';

/** The Nth takes a database to format N. One that has been released is never edited. */
export const MIGRATIONS = [
  `create table transom_level (
    is_only boolean primary key default true check (is_only),
    id uuid not null default gen_random_uuid(),
    default_world text not null,
    path text not null,
    digest text not null,
    files text[] not null,
    author_secret text not null
  );
  create table transom_worlds (
    name text primary key,
    revision integer not null default 0,
    level text not null,
    lease integer not null default 0,
    checkpoint integer not null default 0,
    room text,
    backend integer,
    renewed_at timestamptz
  );
  create table transom_rows (
    world text references transom_worlds on delete cascade,
    key_digest bytea,
    position bigserial,
    key text not null,
    value text not null,
    primary key (world, key_digest)
  );
  create table transom_players (
    id text primary key,
    credential_digest text not null unique,
    name text not null
  );
  create table transom_places (
    world text references transom_worlds on delete cascade,
    player text,
    place text not null,
    primary key (world, player)
  );`,
];

/** Any number would do, so long as every version takes the same. It is "tran" in ASCII. */
const LOCK = 0x7472616e;

/** Brings a database to the latest format in one transaction, while other processes wait. It leaves a newer one as it is, and throws. */
export async function migrate(database: Database, migrations: readonly string[] = MIGRATIONS): Promise<void> {
  const steps = migrations.map(
    (sql, from) => `do $migration$ begin
      if (select format from transom_format) = ${from} then ${sql} update transom_format set format = ${from + 1}; end if;
    end $migration$;`,
  );
  await database.script(`
    select pg_advisory_xact_lock(${LOCK});
    create table if not exists transom_format (format integer not null);
    insert into transom_format select 0 where not exists (select from transom_format);
    ${steps.join('\n')}`);
  const [{ format }] = await database.query<{ format: number }>('select format from transom_format');
  if (format === migrations.length) return;
  const message = `The database has format ${format}, and this version of Transom knows only up to ${migrations.length}.`;
  throw new TransomError({ code: 'newer-database', message, fix: 'Update transom-engine.' });
}
