import type { IncomingMessage, ServerResponse } from 'node:http';
import { bundleForBrowser, bundleRapier } from './bundle-game.ts';
import { PAGE } from './player/page.ts';
import { readLevel } from './read-level.ts';

export interface Site {
  readonly file: string;
  readonly game?: string;
  /** The name or address that the server was told to listen on. */
  readonly host: string;
}

type Reply = readonly [status: number, type: string, body: string | Uint8Array];

const HEADERS = { 'Cache-Control': 'no-store', 'Cross-Origin-Resource-Policy': 'same-origin', 'X-Content-Type-Options': 'nosniff' };

/** No path in a request ever names a file. The level and the game are read afresh each time. */
export async function serveSite(site: Site, request: IncomingMessage, response: ServerResponse): Promise<void> {
  const [status, type, body] = await answer(site, request).catch((error: Error): Reply => [500, 'text/plain', error.message]);
  response.writeHead(status, { ...HEADERS, Allow: 'GET, HEAD', 'Content-Type': `${type}; charset=utf-8` }).end(body);
}

async function answer({ file, game, host }: Site, request: IncomingMessage): Promise<Reply> {
  if (!isAddressedHere(request, host)) return [403, 'text/plain', 'Use the address that transom play printed.'];
  if (request.method !== 'GET' && request.method !== 'HEAD') return [405, 'text/plain', 'Only GET and HEAD are served.'];
  switch (request.url?.split('?')[0]) {
    case '/':
      return [200, 'text/html', PAGE];
    case '/player.js':
      return [200, 'text/javascript', await bundleForBrowser(file, game)];
    case '/rapier.js':
      return [200, 'text/javascript', await bundleRapier()];
    case '/level':
      return [200, 'application/json', (await readLevel(file)).source as Uint8Array];
    default:
      return [404, 'text/plain', 'Not found.'];
  }
}

/** Any web site can point a name of its own at this machine, and its pages could then read the game. */
function isAddressedHere({ headers, socket }: IncomingMessage, host: string): boolean {
  const asked = (headers.host ?? '').toLowerCase().replace(/:\d+$/, '');
  const own = ['localhost', '127.0.0.1', '::1', host.toLowerCase(), socket.localAddress?.replace(/^::ffff:/, '')];
  return own.some((name) => asked === name || asked === `[${name}]`);
}
