import { Screen } from '../../components/camera.ts';
import { App, type Plugin } from '../../engine/app/app.ts';
import { Startup } from '../../engine/app/frame.ts';
import { Warn } from '../../engine/app/warnings.ts';
import type { World } from '../../engine/ecs/world.ts';
import { requireDrawableSize } from '../../engine/gpu/drawable-size.ts';
import { loadLevel } from '../../systems/levels/load-level.ts';
import { renderPlugin } from '../../systems/render/plugin.ts';
import { corePlugins } from '../core-plugins.ts';
import { type ImageSize, ImageSurface } from '../node/image-surface.ts';
import { applyBudgetFlags, type BudgetFlags, makeRoomForDepth } from './budgets.ts';
import { chooseCamera, listCameras, showOnly } from './cameras.ts';
import type { LevelFile } from './read-level.ts';
import { reportFaults } from './report.ts';

export interface DrawingOptions extends BudgetFlags {
  readonly game?: string;
  readonly size?: ImageSize;
  readonly samples: 1 | 4;
  readonly camera?: string;
  readonly optionalFeatures: boolean;
}

/** A level, loaded and ready to be drawn off screen. */
export interface Stage {
  readonly app: App;
  readonly surface: ImageSurface;
}

export async function stageLevel(device: GPUDevice, { file, bytes }: LevelFile, game: Plugin[], options: DrawingOptions): Promise<Stage> {
  const app = new App();
  const surface = new ImageSurface(device, () => app.world.resource(Screen));
  app.world.insertResource(Warn, (fault) => reportFaults('warning', [{ ...fault, file }]));
  makeRoomForDepth(app.world, options);
  await app.addPlugins(corePlugins, renderPlugin({ device, surface, samples: options.samples }), game);
  const { entities, warnings } = loadLevel(app.world, bytes, { file });
  reportFaults('warning', warnings);

  function obeyFlags(world: World): void {
    const size = options.size ?? world.resource(Screen);
    requireDrawableSize(device, size);
    world.configure(Screen, size);
    applyBudgetFlags(world, options);
    showOnly(world, chooseCamera(world, listCameras(world, entities), file, options.camera));
  }
  // After the game's own start-up, which may make the camera or set a budget.
  app.addSystems(Startup, obeyFlags, { late: true });
  return { app, surface };
}
