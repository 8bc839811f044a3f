const NAP_MILLISECONDS = 1;

/**
 * Until the GPU answers, Dawn asks after it at every turn of the event loop, which takes a whole core, and from a software driver
 * that needs it. This has the thread sleep a little in each of those turns.
 */
export function napUntil<Answer>(answer: Promise<Answer>): Promise<Answer> {
  const neverChanged = new Int32Array(new SharedArrayBuffer(4));
  let turn = setImmediate(function nap(): void {
    Atomics.wait(neverChanged, 0, 0, NAP_MILLISECONDS);
    turn = setImmediate(nap);
  });
  return answer.finally(() => clearImmediate(turn));
}
