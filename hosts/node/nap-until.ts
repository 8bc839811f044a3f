/** In milliseconds. Each nap is longer than the last, so a quick answer is heard soon and a slow one costs few turns. */
const NAPS = { first: 0.25, growth: 1.2, longest: 4 };

/**
 * Until the GPU answers, Dawn asks after it at every turn of the event loop. That takes a whole core, which a software driver could use.
 * This has the thread sleep a little in each of those turns.
 */
export function napUntil<Answer>(answer: Promise<Answer>): Promise<Answer> {
  const neverChanged = new Int32Array(new SharedArrayBuffer(4));
  function nap(milliseconds: number): void {
    Atomics.wait(neverChanged, 0, 0, milliseconds);
    turn = setImmediate(nap, Math.min(milliseconds * NAPS.growth, NAPS.longest));
  }
  let turn = setImmediate(nap, NAPS.first);
  return answer.finally(() => clearImmediate(turn));
}
