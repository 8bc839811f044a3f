import type { App } from '../../engine/app/app.ts';
import { resource } from '../../engine/ecs/resource.ts';
import { type DeviceSetUp, Keeper } from './device-keeper.ts';
import { Gpu } from './gpu.ts';

type SetUp = (app: App) => Promise<void>;

const Waiting = resource('RenderFeatures', (): SetUp[] => []);

/** For a feature that also works with no GPU: runs the part that draws now if there is a renderer, or else when one is added. */
export async function withRenderer(app: App, setUp: SetUp): Promise<void> {
  if (app.world.hasResource(Gpu)) await setUp(app);
  else app.world.resource(Waiting).push(setUp);
}

/**
 * Runs `setUp` once there is a renderer, and again on the new device after each loss. Make your own pipelines and buffers in it.
 * Systems in `RenderSystems.Prepare` then see every component as changed, so that they fill the buffers again.
 */
export function onEachDevice(app: App, setUp: DeviceSetUp): Promise<void> {
  return withRenderer(app, ({ world }) => world.resource(Keeper).add(setUp));
}

export async function setUpFeatures(app: App): Promise<void> {
  await Promise.all(
    app.world
      .resource(Waiting)
      .splice(0)
      .map((setUp) => setUp(app)),
  );
}
