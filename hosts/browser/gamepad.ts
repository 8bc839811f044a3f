import { Input, InputSystems } from '../../components/input.ts';
import type { App } from '../../engine/app/app.ts';
import { PreUpdate } from '../../engine/app/frame.ts';
import { Gamepads } from '../../systems/input/gamepads.ts';

/** Gamepads send no events for their controls. Asking each frame also finds those that have come and gone. */
export function listenToGamepads(app: App): void {
  const gamepads = new Gamepads(app.world.resource(Input));
  const pollGamepads = (): void => gamepads.report(navigator.getGamepads());
  app.addSystems(PreUpdate, pollGamepads, { before: InputSystems.Gather });
}
