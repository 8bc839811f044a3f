import type { LiveLevel } from '../../live-level.ts';
import type { CameraRig } from '../camera/camera-rig.ts';

/** The free camera is where it was after the page is loaded again. Each tab has its own, for each level. */
export async function keepBookmark(rig: CameraRig, live: LiveLevel, signal: AbortSignal): Promise<void> {
  const key = `transom camera ${live.file}`;
  const kept = sessionStorage.getItem(key);
  // Its room may be one of the unsaved edits that are being brought back.
  await live.settled();
  if (kept) rig.goToBookmark(JSON.parse(kept));
  addEventListener('pagehide', () => sessionStorage.setItem(key, JSON.stringify(rig.bookmark)), { signal });
}
