import type { IncomingMessage, OutgoingHttpHeaders, ServerResponse } from 'node:http';
import { pipeline } from 'node:stream';
import { type Fault, TransomError } from '../../../engine/error.ts';
import type { OpenFile } from '../../../systems/assets/host.ts';

export type Reply = readonly [status: number, type: string, body: string | Uint8Array | OpenFile, headers?: OutgoingHttpHeaders];

/** The signal is aborted when the connection closes. */
export type Answerer = (request: IncomingMessage, signal: AbortSignal) => Promise<Reply>;

export const BYTES = 'application/octet-stream';

const HEADERS = { 'Cache-Control': 'no-store', 'Cross-Origin-Resource-Policy': 'same-origin', 'X-Content-Type-Options': 'nosniff' };

/** A listener for a server. Whatever the answerer throws is sent as a failure. */
export function answering(answer: Answerer): (request: IncomingMessage, response: ServerResponse) => Promise<void> {
  return async (request, response) => {
    const closed = new AbortController();
    response.on('close', () => closed.abort());
    send(await answer(request, closed.signal).catch((error: Error): Reply => [500, 'text/plain', error.message]), response);
  };
}

export function targetOf({ url = '' }: IncomingMessage): { path: string; query: URLSearchParams } {
  const [path] = url.split('?');
  return { path, query: new URLSearchParams(url.slice(path.length)) };
}

export function faultReply(status: number, fault: Fault, headers?: OutgoingHttpHeaders): Reply {
  return [status, 'application/json', JSON.stringify(fault), headers];
}

export async function fileReply(opening: Promise<OpenFile>): Promise<Reply> {
  try {
    return [200, BYTES, await opening];
  } catch (error) {
    if (!(error instanceof TransomError)) throw error;
    return faultReply(404, error.fault);
  }
}

function send([status, type, body, own]: Reply, response: ServerResponse): void {
  const headers = { ...HEADERS, ...own, 'Content-Type': type === BYTES ? type : `${type}; charset=utf-8` };
  if (typeof body === 'string' || body instanceof Uint8Array) response.writeHead(status, headers).end(body);
  // A read that fails breaks the connection, which the page reports.
  else pipeline(body.chunks, response.writeHead(status, { ...headers, 'Content-Length': body.size }), () => {});
}
