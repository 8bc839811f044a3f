import { type App, updateOrStop } from '../../engine/app/app.ts';

export function runOnAnimationFrames(app: App): () => void {
  let last: number | undefined;
  let request = requestAnimationFrame(function tick(now: number): void {
    request = requestAnimationFrame(tick);
    const seconds = (now - (last ?? now)) / 1000;
    last = now;
    updateOrStop(app, seconds);
  });
  return () => cancelAnimationFrame(request);
}
