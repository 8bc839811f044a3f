/** Checks in one stretch of allowed silence. */
const CHECKS = 5;
/** Parsing a large file holds a worker's thread, so one that is loading may be silent for this many times as long. */
const LOADING_ALLOWANCE = 12;

/** Notices a worker that has stopped answering. It counts its own checks and not the clock, so a page that slept blames no one. */
export class Watchdog {
  isLoading = true;
  #missed = 0;

  constructor(seconds: number, ping: () => void, bark: (silentSeconds: number) => void, signal: AbortSignal) {
    if (seconds === Infinity) return;
    const check = (): void => {
      const allowed = this.isLoading ? LOADING_ALLOWANCE : 1;
      // A browser may freeze the workers of a hidden page.
      if (document.hidden) this.hear();
      else if (this.#missed++ < CHECKS * allowed) ping();
      else bark(seconds * allowed);
    };
    const timer = setInterval(check, (seconds * 1000) / CHECKS);
    signal.addEventListener('abort', () => clearInterval(timer));
  }

  hear(): void {
    this.#missed = 0;
  }
}
