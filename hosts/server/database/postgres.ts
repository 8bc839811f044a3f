import { reasonOf } from '../../node/system-error.ts';
import { type Database, databaseFailure } from './database.ts';

const TIMEOUTS = { connectionTimeoutMillis: 5000, query_timeout: 30_000 };

/** It connects when first asked something, and again after any failure. */
export async function connectPostgres(url: string): Promise<Database> {
  const { default: pg } = await import('pg');
  const pool = new pg.Pool({ connectionString: url, fallback_application_name: 'transom', ...TIMEOUTS });
  // A connection that breaks while idle is dropped from the pool, and the next query says whether that matters.
  pool.on('error', () => {});
  const { host, pathname } = new URL(url);
  const explain = (cause: unknown): never => {
    throw databaseFailure(host + pathname, reasonOf(cause instanceof AggregateError ? cause.errors[0] : cause), cause);
  };
  return {
    query: (sql, parameters = []) => pool.query(sql, [...parameters]).then(({ rows }) => rows, explain),
    script: (sql) => pool.query(sql).then(() => {}, explain),
    close: () => pool.end(),
  };
}
