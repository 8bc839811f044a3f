import { setFlagsFromString } from 'node:v8';

/**
 * V8 starts to optimise Rapier's largest function after a few steps, which takes it seconds, and Node cannot exit until it is done.
 * This leaves that to a run that is long enough to gain by it. Call it before physics is added.
 */
export function expectShortRun(): void {
  setFlagsFromString('--wasm-tiering-budget=2000000000');
}
