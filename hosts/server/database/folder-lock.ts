import { readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { utimes } from 'node:fs/promises';
import { hostname, uptime } from 'node:os';
import { join } from 'node:path';
import { TransomError } from '../../../engine/error.ts';

const LOCK = /^lock-(\d+)@(.*)$/;
const TOUCH_MILLISECONDS = 2000;
/** A process on another machine, or in another container, is taken to be dead once its lock has gone untouched for this long. */
const STALE_MILLISECONDS = 10_000;

/**
 * Keeps other processes out of a folder until the function that it returns is called. Each writes a lock of its own and only then
 * looks for others, so two that start at once cannot both get in, even over a dead one's lock.
 */
export function lockFolder(folder: string): () => void {
  const here = encodeURIComponent(hostname());
  const own = join(folder, `lock-${process.pid}@${here}`);
  writeFileSync(own, '');
  for (const name of readdirSync(folder)) {
    const [file, lock] = [join(folder, name), LOCK.exec(name)];
    if (!lock || file === own) continue;
    const [, pid, host] = lock;
    const age = Date.now() - (statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0);
    if (host === here ? age < uptime() * 1000 && isRunning(Number(pid)) : age < STALE_MILLISECONDS) {
      rmSync(own);
      const message = `The data in ${folder} is in use by process ${pid} on ${host}.`;
      const fix = `Stop that, or give another --data. If it is no Transom server, delete ${file}.`;
      throw new TransomError({ code: 'data-in-use', message, fix });
    }
    rmSync(file, { force: true });
  }
  const touching = setInterval(() => utimes(own, new Date(), new Date()).catch(() => {}), TOUCH_MILLISECONDS).unref();
  return (): void => {
    clearInterval(touching);
    rmSync(own, { force: true });
  };
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}
