import { Screen } from '../../components/camera.ts';
import { ParticleEmitter } from '../../components/particles.ts';
import { App, type Plugin } from '../../engine/app/app.ts';
import { Startup } from '../../engine/app/frame.ts';
import { Warn } from '../../engine/app/warnings.ts';
import { query } from '../../engine/ecs/query.ts';
import { requireDrawableSize } from '../../engine/gpu/drawable-size.ts';
import { untilLoaded } from '../../systems/assets/until-loaded.ts';
import { soundSystems } from '../../systems/audio/plugin.ts';
import { isModel } from '../../systems/levels/open-level.ts';
import { frameForViewing } from '../../systems/models/frame-for-viewing.ts';
import { modelPlugin } from '../../systems/models/plugin.ts';
import { netLevelTypes } from '../../systems/net/level-types.ts';
import { particlePlugin } from '../../systems/particles/plugin.ts';
import { renderPlugin } from '../../systems/render/plugin.ts';
import { rimPlugin } from '../../systems/rims/plugin.ts';
import { wiringPlugin } from '../../systems/wiring/plugin.ts';
import { corePlugins } from '../core-plugins.ts';
import { type ImageSize, ImageSurface } from '../node/image-surface.ts';
import { nodeFiles } from '../node/node-files.ts';
import { addTextIfUsed } from './add-text.ts';
import { applyBudgetFlags, type BudgetFlags, makeRoomForDepth } from './budgets.ts';
import { chooseCamera, listCameras, showOnly } from './cameras.ts';
import { enterLevel } from './enter-level.ts';
import type { LevelFile } from './read-level.ts';
import { reportFaults } from './report.ts';

const Emitters = query(ParticleEmitter);

export interface DrawingOptions extends BudgetFlags {
  readonly game?: string;
  readonly size?: ImageSize;
  readonly samples: 1 | 4;
  readonly camera?: string;
  readonly optionalFeatures: boolean;
}

/** A level, loaded and drawn once off screen. */
export interface Stage {
  readonly app: App;
  readonly surface: ImageSurface;
}

export async function stageLevel(device: GPUDevice, level: LevelFile, game: Plugin[], options: DrawingOptions): Promise<Stage> {
  const app = new App();
  const { world } = app;
  const { file, folder } = level;
  const surface = new ImageSurface(device, () => world.resource(Screen));
  world.insertResource(Warn, (fault) => reportFaults('warning', [{ ...fault, file }]));
  makeRoomForDepth(world, options);
  const renderer = renderPlugin({ device, surface, samples: options.samples, precompile: false });
  await app.addPlugins(
    corePlugins,
    modelPlugin,
    rimPlugin,
    wiringPlugin,
    netLevelTypes,
    soundSystems,
    nodeFiles({ base: folder, device }),
    renderer,
    game,
  );

  let size: ImageSize = world.resource(Screen);
  function obeyFlags(): void {
    size = options.size ?? world.resource(Screen);
    requireDrawableSize(device, size);
    // Loading takes several frames that nobody sees, and a software driver is slow over each pixel.
    world.configure(Screen, { width: 1, height: 1 });
    applyBudgetFlags(world, options);
  }
  // After the game's own start-up, which may set the size or a budget.
  app.addSystems(Startup, obeyFlags, { late: true });
  const entities = await enterLevel(app, level);
  if (world.query(Emitters).length > 0) await app.addPlugins(particlePlugin);
  await addTextIfUsed(app);
  world.configure(Screen, size);
  if (isModel(file)) frameForViewing(world);
  showOnly(world, chooseCamera(world, listCameras(world, entities), file, options.camera));
  await untilLoaded(app);
  return { app, surface };
}
