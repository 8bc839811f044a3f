import { Preparers } from '../../components/assets.ts';
import { Counters } from '../../components/stats.ts';
import type { App, Plugin } from '../../engine/app/app.ts';
import { Render } from '../../engine/app/frame.ts';
import { invalidValue } from '../../engine/ecs/schema.ts';
import type { World } from '../../engine/ecs/world.ts';
import { TransomError } from '../../engine/error.ts';
import { portalPlugin } from '../portals/plugin.ts';
import { shapePlugin } from '../shapes/plugin.ts';
import { cullViews } from './cull-views.ts';
import { DeviceKeeper, Keeper, UsesDevice } from './device-keeper.ts';
import { drawCameras, startFrame } from './draw-cameras.ts';
import { drawChildViews, drawOpaque, drawTransparent } from './draw-view.ts';
import { DrawView, MaskStencil, RenderSystems, SealStencil } from './drawing.ts';
import { setUpFeatures } from './features.ts';
import { freeUnused } from './free-unused.ts';
import { Gpu, RenderDevice } from './gpu.ts';
import { planBeams } from './lights/plan-beams.ts';
import { trackLights } from './lights/sources.ts';
import { uploadLights } from './lights/upload-lights.ts';
import { maskStencil } from './mask-stencil.ts';
import { compileMaterials } from './meshes/surface-shaders.ts';
import { uploadMeshes } from './meshes/upload-meshes.ts';
import { MipmapMaker, Mipmaps } from './pictures/mipmaps.ts';
import { createPipelines, Pipelines } from './pipelines.ts';
import { createFilters, Filters } from './post/filters.ts';
import { prepareOnGpu } from './prepare-on-gpu.ts';
import { sealStencil } from './seal-stencil.ts';
import { cullCasters } from './shadows/cull-casters.ts';
import { planShadows } from './shadows/plan-shadows.ts';
import { EnvironmentMaker, Environments } from './sky/environment.ts';
import { uploadSkies } from './sky/skies.ts';
import type { Surface } from './surface.ts';
import { uploadMasks } from './upload-masks.ts';
import { writeViews } from './write-views.ts';

/** What the renderer draws with, and what it draws on. */
export interface RenderTarget {
  /** It stays the caller's: disposing of the App frees what was made on it, and leaves it open. */
  readonly device: GPUDevice;
  readonly surface: Surface;
}

/** For `renderPlugin`. */
export interface RenderOptions extends RenderTarget {
  /** Opens another device when one is lost, and is tried several times. With none, a loss makes the next frame throw `device-lost`. */
  readonly reopen?: () => Promise<RenderTarget>;
  /** Samples a pixel. 4 by default. */
  readonly samples?: 1 | 4;
  /** True by default, so that play never waits for a pipeline. False compiles each when it is first drawn with, which suits a still. */
  readonly precompile?: boolean;
}

/** Draws each active camera on a surface, at the size in `Screen`. In a page, `defaultPlugins` adds it. */
export function renderPlugin({ reopen, samples = 4, precompile = true, ...first }: RenderOptions): Plugin {
  if (samples !== 1 && samples !== 4) throw new TransomError(invalidValue('samples', samples, '1 or 4'));
  return async (app: App): Promise<void> => {
    const { world } = app;
    await app.addPlugins(portalPlugin, shapePlugin);
    const equip = ({ device, surface }: RenderTarget): RenderDevice =>
      new RenderDevice(device, surface, samples, precompile, world.resource(Counters));
    const keeper = new DeviceKeeper(app, equip(first), reopen && (() => reopen().then(equip)));
    world.insertResource(Keeper, keeper);
    world.resource(Preparers).push(prepareOnGpu);
    app.onDispose(() => world.resource(Gpu).ledger.destroyAll());
    await keeper.add(compilePipelines);

    const { Prepare, Draw } = RenderSystems;
    app.configureSets(Render, UsesDevice, { runIf: () => keeper.canDraw() });
    app.configureSets(Render, [Prepare, Draw], { chain: true, inSet: UsesDevice });
    app.addSystems(Render, startFrame, { before: Prepare, inSet: UsesDevice });
    const lights = [trackLights, planBeams, planShadows, uploadLights];
    const views = [writeViews, uploadMasks, cullViews, cullCasters];
    app.addSystems(Render, [uploadMeshes, uploadSkies, ...lights, ...views, drawCameras, freeUnused], { chain: true, inSet: Draw });
    app.addSystems(DrawView, maskStencil, { inSet: MaskStencil });
    app.addSystems(DrawView, [drawOpaque, drawChildViews, drawTransparent], { chain: true, after: MaskStencil, before: SealStencil });
    app.addSystems(DrawView, sealStencil, { inSet: SealStencil });
    await setUpFeatures(app);
  };
}

/** All that the renderer will ever need of its own, so that play never waits for one. */
async function compilePipelines(world: World): Promise<void> {
  const gpu = world.resource(Gpu);
  await Promise.all([
    compileMaterials(world),
    createPipelines(world).then((pipelines) => world.insertResource(Pipelines, pipelines)),
    createFilters(world).then((filters) => world.insertResource(Filters, filters)),
    MipmapMaker.create(gpu).then((maker) => world.insertResource(Mipmaps, maker)),
    EnvironmentMaker.create(gpu).then((maker) => world.insertResource(Environments, maker)),
  ]);
}
