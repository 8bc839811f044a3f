import { TransomError } from '../../engine/error.ts';
import { type Admission, type JoinRequest, type Refusal, ROUTES } from '../../systems/net/handshake.ts';
import { Setback, unreachable } from './setback.ts';

/** Milliseconds. The server may first have to load the world. */
const PATIENCE = 60_000;
const TOO_MANY_REQUESTS = 429;

/** Throws the server's own fault if it refuses. */
export async function askToJoin(address: URL, request: JoinRequest, signal: AbortSignal): Promise<Admission> {
  const { status, answer } = await post(new URL(ROUTES.join, address), request, signal).catch((cause: unknown) => {
    throw unreachable(address, cause);
  });
  if (status < 400 && answer?.reservation) return answer as Admission;
  const { code, message, fix, field } = answer ?? {};
  if (!(code && message && fix)) throw unreachable(address, `It answered with status ${status}.`);
  throw new (status >= 500 || status === TOO_MANY_REQUESTS ? Setback : TransomError)({ code, message, fix, field });
}

async function post(
  url: URL,
  body: JoinRequest,
  signal: AbortSignal,
): Promise<{ status: number; answer: Partial<Admission & Refusal> | null }> {
  const late = new AbortController();
  const timer = setTimeout(() => late.abort(), PATIENCE);
  try {
    const response = await fetch(url, { method: 'POST', body: JSON.stringify(body), signal: AbortSignal.any([signal, late.signal]) });
    return { status: response.status, answer: await response.json() };
  } finally {
    clearTimeout(timer);
  }
}
