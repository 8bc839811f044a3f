import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import { Worker } from 'node:worker_threads';
import pLimit from 'p-limit';
import { TransomError } from '../../../engine/error.ts';
import { reasonOf } from '../../node/system-error.ts';
import { type Database, databaseFailure } from './database.ts';
import type { Answer, Request } from './embedded-worker.ts';
import { lockFolder } from './folder-lock.ts';

/** PGlite in a folder that no other process has. It works synchronously, so it gets a thread of its own. */
export function openEmbedded(folder: string): Database {
  const unlock = claim(folder);
  const script = resolve(createRequire(import.meta.url).resolve('transom-engine'), '../database-worker.js');
  const worker = new Worker(script, { workerData: resolve(folder, 'pglite'), stdout: true });
  worker.stdout.pipe(process.stderr);
  const inTurn = pLimit(1);
  let crash: string | undefined;
  worker.on('error', (error: Error) => {
    crash ??= reasonOf(error);
  });
  // So that a question which it never answered fails too.
  worker.on('exit', () => worker.emit('error', new Error('its thread has ended')));

  async function ask<Row>(request: Request): Promise<Row[]> {
    if (crash !== undefined) throw databaseFailure(folder, crash);
    worker.postMessage(request);
    const [answer]: Answer[] = await once(worker, 'message').catch(() => [{ failure: String(crash) }]);
    if ('failure' in answer) throw databaseFailure(folder, answer.failure);
    return answer.rows as Row[];
  }

  return {
    query: <Row>(sql: string, parameters: readonly unknown[] = []) => inTurn(() => ask<Row>({ sql, parameters })),
    script: async (sql) => void (await inTurn(ask, { sql })),
    async close(): Promise<void> {
      // Left unclosed, it recovers from its log at the next start.
      await inTurn(ask, 'close').catch(() => {});
      crash = 'it has been closed';
      await worker.terminate();
      unlock();
    },
  };
}

function claim(folder: string): () => void {
  try {
    // The author's secret is kept here.
    if (mkdirSync(folder, { recursive: true, mode: 0o700 })) writeFileSync(resolve(folder, '.gitignore'), '*\n');
    return lockFolder(folder);
  } catch (cause) {
    if (cause instanceof TransomError) throw cause;
    const message = `Cannot keep data in ${folder}: ${reasonOf(cause)}.`;
    throw new TransomError({ code: 'unwritable-data', message, fix: 'Give --data a folder that you can write to.' }, { cause });
  }
}
