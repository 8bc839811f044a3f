import { Input, InputSystems } from '../../../components/input.ts';
import { PreUpdate } from '../../../engine/app/frame.ts';
import type { World } from '../../../engine/ecs/world.ts';
import type { InputState } from '../../../systems/input/input-state.ts';
import type { Editor } from '../editor.ts';

/** The keys that fly the camera must neither reach the game nor be waiting for it when play begins. */
export function muteInputUnlessPlaying({ app, mode }: Editor): void {
  const isPlaying = (): boolean => mode.peek() === 'playing';
  app.configureSets(PreUpdate, InputSystems.Gather, { runIf: isPlaying });
  app.addSystems(PreUpdate, discardInput, { after: InputSystems.Gather, runIf: () => !isPlaying() });
}

function discardInput(world: World): void {
  const input = world.resource(Input) as InputState;
  input.releaseAll();
  // One frame takes what has been reported, and the next is empty.
  input.beginFrame();
  input.beginFrame();
}
