import type { IncomingMessage } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { type Fault, TransomError } from '../../../engine/error.ts';
import { reasonIn } from '../../../systems/assets/file-error.ts';
import { describeLevelFault, LevelError } from '../../../systems/levels/level-fault.ts';
import { LEVEL_LIMITS } from '../../../systems/levels/limits.ts';
import { DROP_LIMITS, HEADERS, ROUTES } from '../../editor/filing/protocol.ts';
import { isFromOwnPage } from '../http/guards.ts';
import { BYTES, faultReply, type Reply, targetOf } from '../http/reply.ts';
import type { EditedLevel } from './edited-level.ts';
import { type DroppedFile, storeModel } from './store-model.ts';

export const FOREIGN: Reply = [403, 'text/plain', 'The editor answers only its own page, on this machine. Type its address in.'];

/** For the paths in a request. */
const PATH_LIST_BYTES = 2 ** 19;

export const STATUSES: Readonly<Record<string, number>> = {
  'bad-drop': 400,
  'invalid-level': 400,
  'length-unknown': 411,
  'file-too-large': 413,
};

export function isForEditor(request: IncomingMessage): boolean {
  return Object.values<string>(ROUTES).includes(targetOf(request).path);
}

/** `levels` are by the names that the page has for them. */
export async function answerEditor(levels: ReadonlyMap<string, EditedLevel>, request: IncomingMessage): Promise<Reply> {
  if (!isFromOwnPage(request)) return FOREIGN;
  const { path, query } = targetOf(request);
  const level = levels.get(query.get('level') ?? '');
  if (!level || (query.get('identity') || level.identity) !== level.identity) return [404, 'text/plain', 'No such level is being edited.'];
  const [status, type, body, headers] = await route(level, path, request).catch(replyToFailure);
  return [status, type, body, { ...headers, [HEADERS.identity]: level.identity }];
}

async function route(level: EditedLevel, path: string, request: IncomingMessage): Promise<Reply> {
  const known = String(request.headers[HEADERS.version]);
  switch (`${request.method} ${path}`) {
    case `GET ${ROUTES.level}`: {
      const { version, bytes } = level.read();
      return [200, BYTES, version === known ? '' : bytes, { [HEADERS.version]: version }];
    }
    case `PUT ${ROUTES.level}`: {
      const version = level.write(await bodyOf(request, LEVEL_LIMITS.bytes), known);
      return version ? [200, 'text/plain', 'Saved.', { [HEADERS.version]: version }] : [409, 'text/plain', 'The file has changed.'];
    }
    case `POST ${ROUTES.files}`:
      return [201, 'text/plain', storeModel(level.folder, await filesIn(request))];
    case `POST ${ROUTES.stamps}`: {
      const paths = new TextDecoder().decode(await bodyOf(request, PATH_LIST_BYTES)).split('\0');
      return [200, 'application/json', JSON.stringify(paths.map((path) => level.stampOfAsset(path)))];
    }
    default:
      return [405, 'text/plain', 'That method is not served here.', { Allow: path === ROUTES.level ? 'GET, PUT' : 'POST' }];
  }
}

/** Node holds a request to the length that it states, so one that is too long is refused before any of it is read. */
export async function bodyOf(request: IncomingMessage, limit: number): Promise<Uint8Array<ArrayBuffer>> {
  const length = request.headers['content-length'];
  if (length === undefined) throw new TransomError({ code: 'length-unknown', message: 'It states no length.', fix: 'Send one.' });
  if (Number(length) <= limit) return buffer(request);
  const message = `It is larger than the limit of ${limit / 2 ** 20} MiB.`;
  throw new TransomError({ code: 'file-too-large', message, fix: 'Split it into several files.' });
}

async function filesIn(request: IncomingMessage): Promise<DroppedFile[]> {
  const body = await bodyOf(request, DROP_LIMITS.bytes + PATH_LIST_BYTES);
  try {
    const files: Promise<DroppedFile>[] = [];
    const form = await new Response(body, { headers: { 'Content-Type': request.headers['content-type'] ?? '' } }).formData();
    const read = async (name: string, part: File): Promise<DroppedFile> => [
      decodeURIComponent(name),
      new Uint8Array(await part.arrayBuffer()),
    ];
    form.forEach((part, name) => void files.push(read(name, part as File)));
    return await Promise.all(files);
  } catch (cause) {
    throw new TransomError({ code: 'bad-drop', message: `It is not a form of files (${reasonIn(cause)}).`, fix: 'Drop them again.' });
  }
}

function replyToFailure(error: unknown): Reply {
  const fault = faultOf(error);
  return faultReply(STATUSES[fault.code] ?? 500, fault);
}

function faultOf(error: unknown): Fault {
  if (error instanceof LevelError) return { ...error.fault, message: describeLevelFault(error.errors[0]), fix: 'Nothing was saved.' };
  if (error instanceof TransomError) return error.fault;
  return { code: 'server-failed', message: `The editor's server failed (${reasonIn(error)}).`, fix: 'Try again.' };
}
