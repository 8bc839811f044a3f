import { expect, test, vi } from 'vitest';
import { soak } from './soak.ts';

/** `npm run soak` runs the full length. Vitest's `--mode` does not reach the tests of a project. */
const STEPS = process.env.npm_lifecycle_event === 'soak' ? 100_000 : 5000;

test(`${STEPS} steps of throws, moves and relinks lose no body, make no NaN and leave WASM memory flat`, { timeout: 0 }, async () => {
  const instantiate = vi.spyOn(WebAssembly, 'instantiate');
  const memoryBytes = () => instantiate.mock.settledResults[0].value.instance.exports.memory.buffer.byteLength;
  const bytes = [];
  const { crossings, ...outcome } = await soak(1, STEPS, (step) => step % (STEPS / 10) === 0 && bytes.push(memoryBytes()));
  console.log({ crossings, bytes });
  expect(outcome).toEqual({ warnings: [] });
  expect(crossings).toBeGreaterThan(STEPS / 200);
  expect(bytes.at(-1)).toBe(bytes[4]);
});
