import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import { type AddressInfo, isIPv6 } from 'node:net';
import open from 'open';
import { TransomError } from '../../../engine/error.ts';
import { LevelError } from '../../../systems/levels/level-fault.ts';
import { nodeFiles } from '../../node/node-files.ts';
import { reasonOf } from '../../node/system-error.ts';
import { inspectLevel } from '../inspect-level.ts';
import { type Site, serveSite } from '../play-site.ts';
import { readLevel } from '../read-level.ts';
import { printResult, report, reportFaults } from '../report.ts';

export const USUAL_PORT = 7460;

interface PlayOptions extends Omit<Site, 'file'> {
  readonly port?: number;
  readonly open?: boolean;
}

export async function play(file: string, options: PlayOptions): Promise<void> {
  const { game, host, port } = options;
  await requireLoadable(file, game);
  const server = createServer(serveSite({ file, game, host }));
  if (port === undefined) await listen(server, host, USUAL_PORT).catch(() => listen(server, host, 0));
  else await listen(server, host, port);
  const url = addressOf(server);
  printResult(url);
  if (options.open) open(url).catch(() => report('warning', 'No browser would open. Go to the address yourself.'));
  await once(server, 'close');
}

/** Throws the level's errors, or else reports its warnings. */
async function requireLoadable(file: string, game: string | undefined): Promise<void> {
  const level = await readLevel(file);
  const { errors, warnings } = await inspectLevel(level, game, nodeFiles({ base: level.folder }));
  if (errors.length > 0) throw new LevelError({ errors, warnings });
  reportFaults('warning', warnings);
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
