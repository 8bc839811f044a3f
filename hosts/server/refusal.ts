// An error does not survive the trip from one process to another, or to a client. A `Refusal` does.
import { TransomError } from '../../engine/error.ts';
import { LevelError } from '../../systems/levels/level-fault.ts';
import type { Refusal } from '../../systems/net/handshake.ts';

export type Outcome<Value> = { readonly value: Value } | { readonly refusal: Refusal };

/** The world is between two rooms. Nothing was done, and it is worth asking again at once. */
export const BUSY: Refusal = {
  code: 'world-busy',
  message: 'The world is held by a process that does not answer.',
  fix: 'Try again. Processes that share a database must share a --redis too.',
};

export function refusalOf(error: unknown): Refusal {
  if (error instanceof LevelError) return { ...error.fault, errors: error.errors, warnings: error.warnings };
  if (error instanceof TransomError) return error.fault;
  return { code: 'server-failed', message: `The server failed (${error}).`, fix: 'Try again.' };
}

export function errorOf({ errors, warnings = [], ...fault }: Refusal): TransomError {
  return errors ? new LevelError({ errors: [...errors], warnings: [...warnings] }) : new TransomError(fault);
}

export function outcomeOf<Value>(work: Promise<Value>): Promise<Outcome<Value>> {
  return work.then(
    (value) => ({ value }),
    (error: unknown) => ({ refusal: refusalOf(error) }),
  );
}

export function isBusy(error: unknown): boolean {
  return error instanceof TransomError && error.code === BUSY.code;
}
