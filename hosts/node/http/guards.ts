import type { IncomingMessage } from 'node:http';

/** Any web site can point a name of its own at this machine, and its pages could then read the game. `host` is one more name to allow. */
export function isAddressedHere({ headers, socket }: IncomingMessage, host = 'localhost'): boolean {
  const asked = (headers.host ?? '').toLowerCase().replace(/:\d+$/, '');
  const own = ['localhost', '127.0.0.1', '::1', host.toLowerCase(), socket.localAddress?.replace(/^::ffff:/, '')];
  return own.some((name) => asked === name || asked === `[${name}]`);
}

/** Whether it comes from this machine and, if a page made it, from one of this server's own. Another port is another server. */
export function isFromOwnPage(request: IncomingMessage): boolean {
  const { host, origin, 'sec-fetch-site': site = 'none' } = request.headers;
  const isLoopback = /^(::1$|(::ffff:)?127\.)/.test(request.socket.remoteAddress ?? '');
  const isOwnOrigin = origin === undefined || origin === `${'encrypted' in request.socket ? 'https' : 'http'}://${host}`;
  return isLoopback && isAddressedHere(request) && isOwnOrigin && (site === 'none' || site === 'same-origin');
}
