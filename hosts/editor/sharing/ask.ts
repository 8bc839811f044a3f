import { TransomError } from '../../../engine/error.ts';
import { LevelError } from '../../../systems/levels/level-fault.ts';
import type { Refusal } from '../../../systems/net/handshake.ts';

/** Milliseconds. Starting a world, or landing a revision, may mean loading large models. */
const PATIENCE = 120_000;

/** Gives a server's JSON answer, or throws its refusal: a `LevelError` if that is of a level. */
export async function ask<Answer>(url: URL, request: RequestInit = {}): Promise<Answer> {
  const { ok, json } = await fetch(url, { ...request, signal: AbortSignal.timeout(PATIENCE) })
    .then(async (response) => ({ ok: response.ok, json: await response.json() }))
    .catch((cause: unknown) => Promise.reject(noAnswer(url, cause)));
  if (ok) return json;
  const { errors = [], warnings = [], ...fault } = (json ?? {}) as Refusal;
  if (errors.length > 0) throw new LevelError({ errors: [...errors], warnings: [...warnings] });
  throw fault.code && fault.message ? new TransomError(fault) : noAnswer(url, json);
}

function noAnswer({ origin }: URL, cause: unknown): TransomError {
  const fix = 'Check the address, and that the server is running.';
  return new TransomError({ code: 'server-unreachable', message: `No Transom server answers at ${origin}.`, fix }, { cause });
}
