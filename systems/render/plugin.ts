import type { App, Plugin } from '../../engine/app/app.ts';
import { Render } from '../../engine/app/frame.ts';
import type { Resource } from '../../engine/ecs/resource.ts';
import { invalidValue } from '../../engine/ecs/schema.ts';
import { TransomError } from '../../engine/error.ts';
import { portalPlugin } from '../portals/plugin.ts';
import { shapePlugin } from '../shapes/plugin.ts';
import { cullViews } from './cull-views.ts';
import { drawCameras, resetRenderStats } from './draw-cameras.ts';
import { drawChildViews, drawOpaque, drawTransparent } from './draw-view.ts';
import { DrawOpaque, DrawTransparent, DrawView, MaskStencil, RenderSystems, SealStencil } from './drawing.ts';
import { setUpFeatures } from './features.ts';
import { freeUnused } from './free-unused.ts';
import { Gpu, RenderDevice } from './gpu.ts';
import { maskStencil } from './mask-stencil.ts';
import { drawBackings, drawBlended, drawOpaqueMeshes } from './meshes/draw-meshes.ts';
import { Geometries } from './meshes/geometry.ts';
import { MapSets } from './meshes/map-sets.ts';
import { compilePlainMaterial } from './meshes/surface-shaders.ts';
import { uploadMeshes } from './meshes/upload-meshes.ts';
import { MipmapMaker, Mipmaps } from './pictures/mipmaps.ts';
import { Pictures } from './pictures/pictures.ts';
import { createPipelines, Pipelines } from './pipelines.ts';
import { sealStencil } from './seal-stencil.ts';
import type { Surface } from './surface.ts';
import { Targets } from './targets.ts';
import { uploadLights } from './upload-lights.ts';
import { uploadMasks } from './upload-masks.ts';
import { uploadViews } from './upload-views.ts';

export interface RenderOptions {
  /** It stays the caller's: disposing of the App frees what was made on it, and leaves it open. */
  readonly device: GPUDevice;
  readonly surface: Surface;
  /** Samples a pixel. 4 by default. */
  readonly samples?: 1 | 4;
}

const HOLDERS: readonly Resource<{ destroy(): void }>[] = [Gpu, Targets, Geometries, MapSets, Pictures];

export function renderPlugin({ device, surface, samples = 4 }: RenderOptions): Plugin {
  if (samples !== 1 && samples !== 4) throw new TransomError(invalidValue('samples', samples, '1 or 4'));
  return async (app: App): Promise<void> => {
    const { world } = app;
    await app.addPlugins(portalPlugin, shapePlugin);
    world.insertResource(Gpu, new RenderDevice(device, surface, samples));
    for (const holder of HOLDERS) app.onDispose(() => world.resource(holder).destroy());
    const [pipelines, mipmaps] = await Promise.all([
      createPipelines(world.resource(Gpu), world.resource(Targets).pictureLayout),
      MipmapMaker.create(device),
      compilePlainMaterial(world),
    ]);
    world.insertResource(Pipelines, pipelines);
    world.insertResource(Mipmaps, mipmaps);

    const { Prepare, Draw } = RenderSystems;
    app.configureSets(Render, Prepare, { before: Draw });
    app.addSystems(Render, resetRenderStats, { before: Prepare });
    const uploads = [uploadMeshes, uploadLights, uploadViews, uploadMasks];
    app.addSystems(Render, [...uploads, cullViews, drawCameras, freeUnused], { chain: true, inSet: Draw });
    app.addSystems(DrawView, maskStencil, { inSet: MaskStencil });
    app.addSystems(DrawView, [drawOpaque, drawChildViews, drawTransparent], { chain: true, after: MaskStencil, before: SealStencil });
    app.addSystems(DrawView, sealStencil, { inSet: SealStencil });
    app.addSystems(DrawOpaque, [drawOpaqueMeshes, drawBackings]);
    app.addSystems(DrawTransparent, drawBlended);
    await setUpFeatures(app);
  };
}
