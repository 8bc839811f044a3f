import { TransomError } from '../../engine/error.ts';
import type { Line } from './line.ts';
import type { Offer } from './protocol.ts';
import { Watchdog } from './watchdog.ts';

/** Ties a new worker to the line, which breaks when the worker dies. Resolves with its offer. */
export function hireWorker(worker: Worker, line: Line, silenceSeconds: number): Promise<Offer> {
  const { signal } = line;
  const die = (code: string, message: string, fix: string): void => line.fail(new TransomError({ code, message, fix }));
  const bark = (seconds: number): void =>
    die('worker-silent', `The worker gave no answer for ${seconds} s.`, 'Look for an endless loop, or raise silenceSeconds.');
  const watchdog = new Watchdog(silenceSeconds, () => line.post({ kind: 'ping' }), bark, signal);
  line.onMessage = (isLoading) => {
    watchdog.isLoading = isLoading;
    watchdog.hear();
  };

  function blame(event: ErrorEvent): void {
    event.preventDefault();
    const { message, filename, lineno } = event;
    if (message)
      die('game-threw', `The worker threw ${message.replace(/^Uncaught /, '')} (${filename}:${lineno}).`, 'Correct it and try again.');
    else die('worker-missing', "The worker's script could not be loaded.", 'Check its address, and that it is a module.');
  }
  worker.addEventListener('error', blame, { signal });
  return new Promise((resolve) => {
    worker.addEventListener('message', ({ data }: MessageEvent<Offer | null>) => data?.kind === 'transom-offer' && resolve(data), {
      signal,
    });
  });
}
