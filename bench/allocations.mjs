import { Session } from 'node:inspector/promises';

const SAMPLING = { samplingInterval: 256, includeObjectsCollectedByMinorGC: true, includeObjectsCollectedByMajorGC: true };

/** The bytes a frame that `play(frames)` allocates, by function, largest first. What a built-in allocates counts as its caller's. */
export async function allocations(play, frames) {
  const session = new Session();
  session.connect();
  await session.post('HeapProfiler.startSampling', SAMPLING);
  play(frames);
  const { profile } = await session.post('HeapProfiler.stopSampling');
  const sources = new Map();
  const tally = ({ callFrame, selfSize, children }, caller) => {
    // The profiler's own allocations are not the frame's.
    if (callFrame.url.startsWith('node:inspector')) return;
    const name = callFrame.url ? callFrame.functionName || '(anonymous)' : caller;
    sources.set(name, (sources.get(name) ?? 0) + selfSize / frames);
    for (const child of children) tally(child, name);
  };
  tally(profile.head, '(root)');
  return [...sources].sort((a, b) => b[1] - a[1]);
}
