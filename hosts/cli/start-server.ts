import { fork } from 'node:child_process';
import { once } from 'node:events';
import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import { createInterface } from 'node:readline';
import type { Readable } from 'node:stream';
import { TransomError } from '../../engine/error.ts';
import { newSecret } from '../server/secrets.ts';

export interface StartedServer {
  readonly address: string;
  readonly secret: string;
  /** Resolves when its process has ended, for whatever reason. */
  readonly ended: Promise<unknown>;
  /** Resolves once its worlds have been saved. */
  stop(): Promise<unknown>;
}

/**
 * Runs `transom serve` on a level, with these flags, in a process that ends when this one does. What that says goes to standard error.
 * If it cannot start, this throws a `TransomError` with its words.
 */
export async function startServer(file: string, flags: readonly string[] = []): Promise<StartedServer> {
  const secret = process.env.TRANSOM_AUTHOR_SECRET || newSecret();
  const command = resolve(createRequire(import.meta.url).resolve('transom-engine'), '../cli.js');
  const env = { ...process.env, TRANSOM_AUTHOR_SECRET: secret };
  const child = fork(command, ['serve', ...flags, '--', file], { env, execArgv: [], silent: true });
  let said = '';
  const hear = (chunk: string): void => {
    said += chunk;
  };
  const [stdout, stderr] = [child.stdout as Readable, child.stderr as Readable];
  stderr.setEncoding('utf8').on('data', hear).pipe(process.stderr);
  const ended = Promise.all([once(child, 'exit'), once(stderr, 'close')]);
  const [address] = await Promise.race([once(createInterface(stdout), 'line'), ended.then(() => [])]);
  stderr.off('data', hear);
  if (!address) throw new TransomError({ code: 'server-not-started', message: said.trim(), fix: 'The server did not start.' });
  // Windows has no signal that a process can catch.
  const stop = (): Promise<unknown> => {
    if (child.connected) child.disconnect();
    return ended;
  };
  return { address, secret, ended, stop };
}
