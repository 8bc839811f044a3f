import { TransomError } from '../../../engine/error.ts';

/** A PostgreSQL, embedded or not. Each call is one transaction. Its failures are `TransomError`s. */
export interface Database {
  query<Row>(sql: string, parameters?: readonly unknown[]): Promise<Row[]>;
  /** For several statements, which can have no parameters. */
  script(sql: string): Promise<void>;
  close(): Promise<void>;
}

export function databaseFailure(place: string, reason: string, cause?: unknown): TransomError {
  const message = `The database at ${place} failed: ${reason}.`;
  return new TransomError({ code: 'database-failed', message, fix: 'See that it is there, and can be written to.' }, { cause });
}

/** PostgreSQL's text can hold neither NUL nor half of a surrogate pair. U+FFFF, which is no character, escapes them and itself. */
export function toStored(text: string): string {
  return text.replace(/[\0\uffff\p{Surrogate}]/gu, (unit) => `\uffff${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

export function fromStored(text: string): string {
  return text.replace(/\uffff([\da-f]{4})/g, (_, hex: string) => String.fromCharCode(Number.parseInt(hex, 16)));
}
