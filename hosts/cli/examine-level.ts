import { Screen } from '../../components/camera.ts';
import { ModelNode } from '../../components/model.ts';
import { Collider } from '../../components/physics.ts';
import { Aperture } from '../../components/portal.ts';
import { App, type Plugin } from '../../engine/app/app.ts';
import { Warn } from '../../engine/app/warnings.ts';
import { query } from '../../engine/ecs/query.ts';
import type { Fault } from '../../engine/error.ts';
import { Preparation } from '../../systems/assets/preparation.ts';
import { untilLoaded } from '../../systems/assets/until-loaded.ts';
import { soundSystems } from '../../systems/audio/plugin.ts';
import { physicsPlugin } from '../../systems/characters/plugin.ts';
import { findFlaws } from '../../systems/checks/find-flaws.ts';
import type { Flaw } from '../../systems/checks/flaw.ts';
import { type Trial, tryPortals } from '../../systems/checks/trials/try-portals.ts';
import { LevelError, type LevelReport } from '../../systems/levels/level-fault.ts';
import { type LoadedLevel, spawnLevel } from '../../systems/levels/load-level.ts';
import { readWithFiles } from '../../systems/levels/open-level.ts';
import { furnish, gather } from '../../systems/levels/placing/furnish.ts';
import { modelPlugin } from '../../systems/models/plugin.ts';
import { netLevelTypes } from '../../systems/net/level-types.ts';
import { particlePlugin } from '../../systems/particles/plugin.ts';
import { renderPlugin } from '../../systems/render/plugin.ts';
import { rimPlugin } from '../../systems/rims/plugin.ts';
import { wiringPlugin } from '../../systems/wiring/plugin.ts';
import { corePlugins } from '../core-plugins.ts';
import { ImageSurface } from '../node/image-surface.ts';
import { nodeFiles } from '../node/node-files.ts';
import { addTextIfUsed } from './add-text.ts';
import type { LevelFile } from './read-level.ts';

/** Enough to see a view come or go, and few enough for a software driver. */
const PICTURE = { width: 160, height: 90 };
const NEED_PHYSICS = [query(Aperture), query(Collider)];

export interface Examination extends LevelReport {
  readonly trials: readonly Trial[];
}

interface Scope {
  readonly trials: boolean;
  /** To judge the trials by their pixels too. */
  readonly device?: GPUDevice;
}

/** Loads a level, lets its game start, and looks over the world that they make. It throws if the level will not load. */
export async function examineLevel({ file, folder, source }: LevelFile, game: Plugin[], { trials, device }: Scope): Promise<Examination> {
  const app = new App();
  const { world } = app;
  const preparation = new Preparation(world, app.disposed);
  const surface = device && new ImageSurface(device, PICTURE);
  const heard: Fault[] = [];
  world.insertResource(Warn, (fault) => void heard.push(fault));
  await app.addPlugins(
    corePlugins,
    modelPlugin,
    particlePlugin,
    wiringPlugin,
    netLevelTypes,
    soundSystems,
    nodeFiles({ base: folder, device }),
  );
  if (surface) await app.addPlugins(rimPlugin, renderPlugin({ device, surface, samples: 1, precompile: false }));
  if (game.length > 0) await app.addPlugins(physicsPlugin, game);
  if (surface) world.configure(Screen, PICTURE);
  try {
    const reading = await readWithFiles(preparation, source, { file, from: '' });
    const level = spawnLevel(world, reading);
    const report = await furnish(preparation, level.entities, reading);
    if (report.errors.length > 0) throw new LevelError(report);
    await untilLoaded(app);
    if (surface) await addTextIfUsed(app);
    const flaws = await findNewFlaws(app, level);
    const tried = trials ? await tryPortals(app, { surface }) : [];
    const inFile = <Some>(faults: readonly Some[]): (Some & { file: string })[] => faults.map((fault) => ({ ...fault, file }));
    const found = { errors: inFile(tried.flatMap(({ flaw }) => flaw ?? [])), warnings: inFile([...heard, ...flaws]) };
    return { ...gather([found], level.entities, { ...reading, report }), trials: tried };
  } finally {
    app.dispose();
  }
}

/** Reading the level has already found those of its own apertures that are unlinked. */
async function findNewFlaws(app: App, { entities }: LoadedLevel): Promise<Flaw[]> {
  const { world } = app;
  if (NEED_PHYSICS.every((users) => world.query(users).length > 0)) await app.addPlugins(physicsPlugin);
  const own = new Set(entities);
  return findFlaws(world).filter(
    ({ code, subject }) => code !== 'unlinked-aperture' || !(own.has(subject) || world.has(subject, ModelNode)),
  );
}
