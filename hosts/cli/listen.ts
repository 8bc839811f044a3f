import { once } from 'node:events';
import type { Server } from 'node:http';
import { type AddressInfo, isIPv6 } from 'node:net';
import { TransomError } from '../../engine/error.ts';
import { reasonOf } from '../node/system-error.ts';
import { printResult, report } from './report.ts';

export interface ListenFlags {
  readonly port?: number;
  readonly open?: boolean;
}

interface Listening extends ListenFlags {
  readonly host: string;
  /** Tried first if no port is given. */
  readonly usualPort: number;
}

/** Listens, prints the address, and opens it in a browser if asked to. */
export async function serveUntilClosed(server: Server, options: Listening): Promise<void> {
  announce(await listenOn(server, options), options);
  await once(server, 'close');
}

/** Gives the address. */
export async function listenOn(server: Server, { host, port, usualPort }: Listening): Promise<string> {
  if (port === undefined) await listen(server, host, usualPort).catch(() => listen(server, host, 0));
  else await listen(server, host, port);
  return addressOf(server);
}

export function announce(url: string, { open }: ListenFlags): void {
  printResult(url);
  if (open) openInBrowser(url).catch(() => report('warning', 'No browser would open. Go to the address yourself.'));
}

async function openInBrowser(url: string): Promise<void> {
  const { default: open } = await import('open');
  await open(url);
}

async function listen(server: Server, host: string, port: number): Promise<void> {
  await once(server.listen(port, host), 'listening').catch((cause: NodeJS.ErrnoException) => {
    const message = `Cannot listen on ${host}, port ${port}: ${reasonOf(cause)}.`;
    const portAtFault = cause.code === 'EADDRINUSE' || cause.code === 'EACCES';
    const fix = portAtFault ? 'Give another --port, or 0 for any.' : 'Give --host an address of this machine.';
    throw new TransomError({ code: 'cannot-listen', message, fix }, { cause });
  });
}

function addressOf(server: Server): string {
  const { address, port } = server.address() as AddressInfo;
  if (address === '0.0.0.0' || address === '::') return `http://localhost:${port}/`;
  return `http://${isIPv6(address) ? `[${address}]` : address}:${port}/`;
}
