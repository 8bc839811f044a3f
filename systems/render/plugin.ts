import type { App, Plugin } from '../../engine/app/app.ts';
import { Render } from '../../engine/app/frame.ts';
import { invalidValue } from '../../engine/ecs/schema.ts';
import { TransomError } from '../../engine/error.ts';
import { portalPlugin } from '../portals/plugin.ts';
import { shapePlugin } from '../shapes/plugin.ts';
import { cullViews } from './cull-views.ts';
import { drawCameras, resetRenderStats } from './draw-cameras.ts';
import { drawBackings, drawBlendedMeshes, drawOpaqueMeshes } from './draw-meshes.ts';
import { drawChildViews, drawOpaque, drawTransparent } from './draw-view.ts';
import { DrawOpaque, DrawTransparent, DrawView, MaskStencil, SealStencil } from './drawing.ts';
import { Geometries } from './geometry.ts';
import { Gpu, RenderDevice } from './gpu.ts';
import { maskStencil } from './mask-stencil.ts';
import { createPipelines, Pipelines } from './pipelines.ts';
import { sealStencil } from './seal-stencil.ts';
import type { Surface } from './surface.ts';
import { Targets } from './targets.ts';
import { uploadLights } from './upload-lights.ts';
import { uploadMasks } from './upload-masks.ts';
import { uploadMeshes } from './upload-meshes.ts';
import { uploadViews } from './upload-views.ts';

export interface RenderOptions {
  /** It stays the caller's: disposing of the App frees what was made on it, and leaves it open. */
  readonly device: GPUDevice;
  readonly surface: Surface;
  /** Samples a pixel. 4 by default. */
  readonly samples?: 1 | 4;
}

export function renderPlugin({ device, surface, samples = 4 }: RenderOptions): Plugin {
  if (samples !== 1 && samples !== 4) throw new TransomError(invalidValue('samples', samples, '1 or 4'));
  return async (app: App): Promise<void> => {
    const { world } = app;
    await app.addPlugins(portalPlugin, shapePlugin);
    world.insertResource(Gpu, new RenderDevice(device, surface, samples));
    for (const holder of [world.resource(Gpu), world.resource(Targets), world.resource(Geometries)]) app.onDispose(() => holder.destroy());
    world.insertResource(Pipelines, await createPipelines(world.resource(Gpu), world.resource(Targets).pictureLayout));

    const prepare = [resetRenderStats, uploadMeshes, uploadLights, uploadViews, uploadMasks, cullViews];
    app.addSystems(Render, [...prepare, drawCameras], { chain: true });
    app.addSystems(DrawView, maskStencil, { inSet: MaskStencil });
    app.addSystems(DrawView, [drawOpaque, drawChildViews, drawTransparent], { chain: true, after: MaskStencil, before: SealStencil });
    app.addSystems(DrawView, sealStencil, { inSet: SealStencil });
    app.addSystems(DrawOpaque, [drawOpaqueMeshes, drawBackings]);
    app.addSystems(DrawTransparent, drawBlendedMeshes);
  };
}
