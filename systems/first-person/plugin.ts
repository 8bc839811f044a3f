import { FirstPersonSystems } from '../../components/first-person.ts';
import { InputSystems } from '../../components/input.ts';
import { TransformSystems } from '../../components/transform.ts';
import type { App } from '../../engine/app/app.ts';
import { BeforeStep, FixedUpdate, PostUpdate, PreUpdate } from '../../engine/app/frame.ts';
import { inputPlugin } from '../input/plugin.ts';
import { look, placeEyes, raisePivots } from './look.ts';
import { steer, walk } from './walk.ts';

export async function firstPersonPlugin(app: App): Promise<void> {
  await app.addPlugins(inputPlugin);
  const order = { late: true, before: TransformSystems.Propagate };
  app.addSystems(PreUpdate, look, { inSet: FirstPersonSystems.Look, after: InputSystems.Gather });
  app.addSystems(BeforeStep, raisePivots, order);
  app.addSystems(FixedUpdate, [walk, steer], { inSet: FirstPersonSystems.Walk });
  app.addSystems(PostUpdate, [raisePivots, placeEyes], { ...order, inSet: FirstPersonSystems.PlaceEyes });
}
