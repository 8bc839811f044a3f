/** Calls `tick` in each animation frame, with the seconds since the last, until the result is called. */
export function onAnimationFrames(tick: (seconds: number) => void): () => void {
  let last: number | undefined;
  let request = requestAnimationFrame(function next(now: number): void {
    request = requestAnimationFrame(next);
    const seconds = (now - (last ?? now)) / 1000;
    last = now;
    tick(seconds);
  });
  return () => cancelAnimationFrame(request);
}
