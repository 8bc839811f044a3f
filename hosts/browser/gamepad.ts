import type { ControlSink } from '../../components/input.ts';
import { Gamepads } from '../../systems/input/gamepads.ts';

/** Gamepads send no events for their controls. Asking each frame also finds those that have come and gone. */
export function gamepadPoller(input: ControlSink): () => void {
  const gamepads = new Gamepads(input);
  try {
    navigator.getGamepads();
  } catch {
    // A page can forbid gamepads to the frames in it.
    return () => {};
  }
  return () => gamepads.report(navigator.getGamepads());
}
