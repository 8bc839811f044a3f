import { Input, InputSystems } from '../../components/input.ts';
import type { App } from '../../engine/app/app.ts';
import { BeforeStep, PreUpdate } from '../../engine/app/frame.ts';
import { Time } from '../../engine/app/time.ts';
import { InputState } from './input-state.ts';

export function inputPlugin(app: App): void {
  const input = new InputState(app.world.resource(Time));
  const gatherFrameInput = (): void => input.beginFrame();
  const gatherStepInput = (): void => input.beginStep();
  app.world.insertResource(Input, input);
  app.addSystems(PreUpdate, gatherFrameInput, { inSet: InputSystems.Gather });
  app.addSystems(BeforeStep, gatherStepInput);
}
