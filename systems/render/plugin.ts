import type { App, Plugin } from '../../engine/app/app.ts';
import { Render } from '../../engine/app/frame.ts';
import type { Resource } from '../../engine/ecs/resource.ts';
import { invalidValue } from '../../engine/ecs/schema.ts';
import type { World } from '../../engine/ecs/world.ts';
import { TransomError } from '../../engine/error.ts';
import { portalPlugin } from '../portals/plugin.ts';
import { shapePlugin } from '../shapes/plugin.ts';
import { cullViews } from './cull-views.ts';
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
import { Geometries } from './meshes/geometry.ts';
import { MapSets } from './meshes/map-sets.ts';
import { compilePlainMaterial } from './meshes/surface-shaders.ts';
import { uploadMeshes } from './meshes/upload-meshes.ts';
import { MipmapMaker, Mipmaps } from './pictures/mipmaps.ts';
import { Pictures } from './pictures/pictures.ts';
import { createPipelines, Pipelines } from './pipelines.ts';
import { createFilters, Filters } from './post/filters.ts';
import { sealStencil } from './seal-stencil.ts';
import { cullCasters } from './shadows/cull-casters.ts';
import { planShadows } from './shadows/plan-shadows.ts';
import { Maps } from './shadows/shadow-maps.ts';
import { EnvironmentMaker, Environments } from './sky/environment.ts';
import { Skies, uploadSkies } from './sky/skies.ts';
import type { Surface } from './surface.ts';
import { Targets } from './targets.ts';
import { uploadMasks } from './upload-masks.ts';
import { writeViews } from './write-views.ts';

export interface RenderOptions {
  /** It stays the caller's: disposing of the App frees what was made on it, and leaves it open. */
  readonly device: GPUDevice;
  readonly surface: Surface;
  /** Samples a pixel. 4 by default. */
  readonly samples?: 1 | 4;
  /** True by default, so that play never waits for a pipeline. False compiles each when it is first drawn with, which suits a still. */
  readonly precompile?: boolean;
}

const HOLDERS: readonly Resource<{ destroy(): void }>[] = [Gpu, Targets, Geometries, MapSets, Pictures, Skies, Maps];

export function renderPlugin({ device, surface, samples = 4, precompile = true }: RenderOptions): Plugin {
  if (samples !== 1 && samples !== 4) throw new TransomError(invalidValue('samples', samples, '1 or 4'));
  return async (app: App): Promise<void> => {
    const { world } = app;
    await app.addPlugins(portalPlugin, shapePlugin);
    world.insertResource(Gpu, new RenderDevice(device, surface, samples, precompile));
    for (const holder of HOLDERS) app.onDispose(() => world.resource(holder).destroy());
    await compilePipelines(world);

    const { Prepare, Draw } = RenderSystems;
    app.configureSets(Render, Prepare, { before: Draw });
    app.addSystems(Render, startFrame, { before: Prepare });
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
    compilePlainMaterial(world),
    createPipelines(world).then((pipelines) => world.insertResource(Pipelines, pipelines)),
    createFilters(world).then((filters) => world.insertResource(Filters, filters)),
    MipmapMaker.create(gpu).then((maker) => world.insertResource(Mipmaps, maker)),
    EnvironmentMaker.create(gpu).then((maker) => world.insertResource(Environments, maker)),
  ]);
}
