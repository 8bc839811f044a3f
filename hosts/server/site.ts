import type { IncomingMessage } from 'node:http';
import type { LevelReport } from '../../systems/levels/level-fault.ts';
import { type Refusal, ROUTES } from '../../systems/net/handshake.ts';
import { type Answerer, faultReply, type Reply, targetOf } from '../node/http/reply.ts';
import { answerAuthor } from './answer-author.ts';
import { answerJoin } from './answer-join.ts';
import type { Database } from './database/database.ts';
import type { Directory } from './directory.ts';
import type { Log } from './hosting.ts';
import { refusalOf } from './refusal.ts';

/** What answering a request may take. */
export interface Site {
  readonly database: Database;
  readonly directory: Directory;
  readonly defaultWorld: string;
  readonly secret: string;
  readonly hops: number;
  /** For all that is not the server's own: the page, its scripts and the assets. */
  readonly page: Answerer;
  readonly log: Log;
  /** Finds the faults of a level that has come over the network. */
  inspect(text: string): Promise<LevelReport>;
  /** What is failing, in a word or two each. */
  ailments(): Promise<string[]>;
}

/** Nothing here goes by cookies or by who is asking, so a game or an editor on any origin may call it. */
const ANY_ORIGIN = { 'Access-Control-Allow-Origin': '*', 'Cross-Origin-Resource-Policy': 'cross-origin' };
const PREFLIGHT = { 'Access-Control-Allow-Methods': 'GET, POST, PUT', 'Access-Control-Allow-Headers': 'Authorization, Content-Type' };

const METHODS: Readonly<Record<string, readonly string[]>> = {
  [`/${ROUTES.health}`]: ['GET', 'HEAD'],
  [`/${ROUTES.join}`]: ['POST'],
  [`/${ROUTES.world}`]: ['GET', 'POST', 'PUT'],
};

/** By the code of the fault. Any other is the caller's own, and 400. */
const STATUSES: Readonly<Record<string, number>> = {
  'wrong-secret': 401,
  'no-such-world': 404,
  'stale-revision': 409,
  'world-exists': 409,
  'world-full': 409,
  'request-too-large': 413,
  'invalid-level': 422,
  'cannot-resume': 500,
  'game-threw': 500,
  'server-failed': 500,
  'world-failed': 500,
  'database-failed': 503,
  'no-answer': 503,
  'no-seat': 503,
  'revision-not-kept': 503,
  'world-busy': 503,
  'world-moved': 503,
};

export async function answerSite(site: Site, request: IncomingMessage, signal: AbortSignal): Promise<Reply> {
  const [status, type, body, headers] = await route(site, request, signal).catch((error: unknown) => refuse(site, request, error));
  return [status, type, body, { ...headers, ...ANY_ORIGIN }];
}

async function route(site: Site, request: IncomingMessage, signal: AbortSignal): Promise<Reply> {
  const { path } = targetOf(request);
  const { method = '' } = request;
  if (method === 'OPTIONS') return [204, 'text/plain', '', PREFLIGHT];
  if (!Object.hasOwn(METHODS, path)) return site.page(request, signal);
  const allowed = METHODS[path].join(', ');
  if (!METHODS[path].includes(method)) {
    return faultReply(405, { code: 'wrong-method', message: `${method} is not served here.`, fix: `Use ${allowed}.` }, { Allow: allowed });
  }
  if (path === `/${ROUTES.join}`) return json(200, await answerJoin(site, request));
  if (path === `/${ROUTES.world}`) return json(method === 'POST' ? 201 : 200, await answerAuthor(site, request));
  const failing = await site.ailments();
  return failing.length === 0 ? json(200, { status: 'ok' }) : json(503, { status: 'failing', failing });
}

function json(status: number, body: object): Reply {
  return [status, 'application/json', JSON.stringify(body)];
}

/** Where the database is, and what else has gone wrong inside, is for the log and the author. */
function refuse({ log }: Site, request: IncomingMessage, error: unknown): Reply {
  const refusal = refusalOf(error);
  const status = STATUSES[refusal.code] ?? 400;
  if (status >= 500 && !request.readableAborted) log('warning', refusal.message);
  const isPrivate = status >= 500 && refusal.code !== 'world-failed' && targetOf(request).path !== `/${ROUTES.world}`;
  const told: Refusal = isPrivate ? { code: refusal.code, message: 'The server cannot do that now.', fix: 'Try again soon.' } : refusal;
  // Node reads and drops whatever is left of the body.
  request.resume();
  return faultReply(status, told, status === 401 ? { 'WWW-Authenticate': 'Bearer' } : {});
}
