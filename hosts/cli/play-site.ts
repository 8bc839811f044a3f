import type { IncomingMessage, RequestListener, ServerResponse } from 'node:http';
import { pipeline } from 'node:stream';
import { TransomError } from '../../engine/error.ts';
import type { OpenFile } from '../../systems/assets/host.ts';
import { decoderPath } from '../node/node-files.ts';
import { openFile } from '../node/open-file.ts';
import { bundleForBrowser, bundleRapier } from './bundle-game.ts';
import { PAGE } from './player/page.ts';
import { readLevel } from './read-level.ts';
import { SharedFiles } from './shared-files.ts';

export interface Site {
  readonly file: string;
  readonly game?: string;
  /** The name or address that the server was told to listen on. */
  readonly host: string;
}

type Reply = readonly [status: number, type: string, body: string | Uint8Array | OpenFile];

const HEADERS = { 'Cache-Control': 'no-store', 'Cross-Origin-Resource-Policy': 'same-origin', 'X-Content-Type-Options': 'nosniff' };
const BYTES = 'application/octet-stream';

/** The level, the game and their files are read afresh each time. */
export function serveSite(site: Site): RequestListener {
  const files = new SharedFiles(site.file, site.game);
  return async (request, response) => {
    const closed = new AbortController();
    response.on('close', () => closed.abort());
    const reply = await answer(site, files, request, closed.signal).catch((error: Error): Reply => [500, 'text/plain', error.message]);
    send(reply, response);
  };
}

function send([status, type, body]: Reply, response: ServerResponse): void {
  const headers = { ...HEADERS, Allow: 'GET, HEAD', 'Content-Type': type === BYTES ? type : `${type}; charset=utf-8` };
  if (typeof body === 'string' || body instanceof Uint8Array) response.writeHead(status, headers).end(body);
  // A read that fails breaks the connection, which the page reports.
  else pipeline(body.chunks, response.writeHead(status, { ...headers, 'Content-Length': body.size }), () => {});
}

async function answer({ file, game, host }: Site, files: SharedFiles, request: IncomingMessage, signal: AbortSignal): Promise<Reply> {
  if (!isAddressedHere(request, host)) return [403, 'text/plain', 'Use the address that transom play printed.'];
  if (request.method !== 'GET' && request.method !== 'HEAD') return [405, 'text/plain', 'Only GET and HEAD are served.'];
  const [path, query] = (request.url ?? '').split('?');
  switch (path) {
    case '/':
      return [200, 'text/html', PAGE];
    case '/player.js':
      return [200, 'text/javascript', await bundleForBrowser(file, game)];
    case '/rapier.js':
      return [200, 'text/javascript', await bundleRapier()];
    case '/level': {
      files.refresh();
      const { source } = await readLevel(file);
      return [200, 'application/json', source instanceof Uint8Array ? source : JSON.stringify(source)];
    }
    case '/file':
      return replyWith(files.open(new URLSearchParams(query).get('path') ?? '', signal));
    default: {
      const decoder = /^\/decoders\/(\w+\.(?:js|wasm))$/.exec(path);
      return decoder ? replyWith(openFile('.', decoderPath(decoder[1]), signal)) : [404, 'text/plain', 'Not found.'];
    }
  }
}

async function replyWith(opening: Promise<OpenFile>): Promise<Reply> {
  try {
    return [200, BYTES, await opening];
  } catch (error) {
    if (!(error instanceof TransomError)) throw error;
    return [404, 'application/json', JSON.stringify(error.fault)];
  }
}

/** Any web site can point a name of its own at this machine, and its pages could then read the game. */
function isAddressedHere({ headers, socket }: IncomingMessage, host: string): boolean {
  const asked = (headers.host ?? '').toLowerCase().replace(/:\d+$/, '');
  const own = ['localhost', '127.0.0.1', '::1', host.toLowerCase(), socket.localAddress?.replace(/^::ffff:/, '')];
  return own.some((name) => asked === name || asked === `[${name}]`);
}
