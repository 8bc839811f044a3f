// The thread in which PGlite runs. It is asked one thing at a time.
import { existsSync, renameSync, rmSync } from 'node:fs';
import { type MessagePort, parentPort, workerData } from 'node:worker_threads';
import { PGlite } from '@electric-sql/pglite';

/** With no parameters, it may be several statements. */
export type Request = { readonly sql: string; readonly parameters?: readonly unknown[] } | 'close';
export type Answer = { readonly rows: unknown[] } | { readonly failure: string };

/** PGlite has none of PostgreSQL's background processes. Without this its tables and its log would grow for as long as it ran. */
const TIDY_MILLISECONDS = 60_000;

/** A new database is made beside its place, so that a kill cannot leave half of one there. */
async function open(folder: string): Promise<PGlite> {
  if (!existsSync(folder)) {
    const draft = `${folder}.new`;
    rmSync(draft, { recursive: true, force: true });
    await (await PGlite.create(draft)).close();
    renameSync(draft, folder);
  }
  return PGlite.create(folder);
}

async function perform(database: PGlite, request: Request): Promise<unknown[]> {
  if (request === 'close') await database.close();
  else if (request.parameters) return (await database.query(request.sql, [...request.parameters])).rows;
  else await database.exec(request.sql);
  return [];
}

async function tidy(database: PGlite): Promise<void> {
  await database.exec('vacuum transom_worlds, transom_rows, transom_players, transom_places');
  await database.exec('checkpoint');
}

const port = parentPort as MessagePort;
const database = await open(workerData);
// Whatever fails here fails the next checkpoint too, which reports it.
setInterval(() => tidy(database).catch(() => {}), TIDY_MILLISECONDS);
port.on('message', (request: Request) => {
  perform(database, request).then(
    (rows) => port.postMessage({ rows } satisfies Answer),
    (error: Error) => port.postMessage({ failure: error.message } satisfies Answer),
  );
});
