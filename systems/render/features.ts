import type { App } from '../../engine/app/app.ts';
import { resource } from '../../engine/ecs/resource.ts';
import { Gpu } from './gpu.ts';

type SetUp = (app: App) => Promise<void>;

const Waiting = resource('RenderFeatures', (): SetUp[] => []);

/** For a feature that also works with no GPU: runs the part that draws now if there is a renderer, or else when one is added. */
export async function withRenderer(app: App, setUp: SetUp): Promise<void> {
  if (app.world.hasResource(Gpu)) await setUp(app);
  else app.world.resource(Waiting).push(setUp);
}

export async function setUpFeatures(app: App): Promise<void> {
  await Promise.all(
    app.world
      .resource(Waiting)
      .splice(0)
      .map((setUp) => setUp(app)),
  );
}
