import type { App } from '../../engine/app/app.ts';

/** A frame that throws ends the loop, so that the page reports the error once and not sixty times a second. */
export function runOnAnimationFrames(app: App): () => void {
  let last: number | undefined;
  let request = requestAnimationFrame(function tick(now: number): void {
    request = requestAnimationFrame(tick);
    const seconds = (now - (last ?? now)) / 1000;
    last = now;
    try {
      app.update(seconds);
    } catch (error) {
      app.stop();
      throw error;
    }
  });
  return () => cancelAnimationFrame(request);
}
