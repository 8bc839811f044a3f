import type { App } from '../../engine/app/app.ts';
import { isUrl } from '../../engine/assets/paths.ts';
import { invalidValue } from '../../engine/ecs/schema.ts';
import type { World } from '../../engine/ecs/world.ts';
import { TransomError } from '../../engine/error.ts';
import { Library } from '../assets/library.ts';
import { readFile } from '../assets/read-file.ts';
import { trackAssets } from '../assets/track-assets.ts';
import { settle, unlessAborted, type WaitOptions, whileLoading } from '../assets/until-loaded.ts';
import { LEVEL_FORMAT } from './format.ts';
import { LevelError, type LevelFault, type LevelReport } from './level-fault.ts';
import { LEVEL_LIMITS } from './limits.ts';
import { type LoadedLevel, spawnLevel } from './load-level.ts';
import type { LevelSource } from './parse-source.ts';
import { furnish } from './placing/furnish.ts';
import { type LevelOptions, type Reading, readLevel } from './read-level.ts';

/**
 * Reads a level, or a glTF file as a level of one `Model`, with every file that it names, and adds it to the world.
 * It resolves when the level is ready to play. If it fails or is cancelled, nothing of the level is left.
 */
export function openLevel(app: App, location: string | URL, options: WaitOptions = {}): Promise<LoadedLevel> {
  return whileLoading(app.world, options, async (signal) => {
    const file = location instanceof URL ? location.href : location;
    if (typeof file !== 'string' || file === '') throw new TransomError(invalidValue('openLevel', file, 'the path or URL of a level'));
    if (isModel(file)) return openSource(app, levelOfModel(file), { file, from: '' }, signal);
    return openSource(app, await readFile(app.world, file, signal, LEVEL_LIMITS.bytes), { file }, signal);
  });
}

export function isModel(file: string): boolean {
  return /\.(gltf|glb)$/i.test(isUrl(file) ? file.replace(/[?#].*/, '') : file);
}

export function levelOfModel(src: string): LevelSource {
  return { format: LEVEL_FORMAT, entities: [{ Model: { src } }] };
}

/** The level round a glTF file is none of the user's writing, so a fault does not point into it, nor name the file twice. */
function aboutModelAlone({ report, files }: Reading): LevelReport {
  const prefix = `${files[0].path}: `;
  const simplify = ({ code, file, message, fix }: LevelFault): LevelFault => ({
    code,
    file,
    message: message.startsWith(prefix) ? message.slice(prefix.length) : message,
    fix,
  });
  return { errors: report.errors.map(simplify), warnings: report.warnings.map(simplify) };
}

/** Like `openLevel`, for a level that has been read already. */
export function openSource(app: App, source: LevelSource, options: LevelOptions, signal: AbortSignal): Promise<LoadedLevel> {
  const { world } = app;
  return withFiles(world, source, options, signal, async (reading) => {
    const settings = Array.from(reading.settings.keys(), (type) => [type, world.resource(type)] as const);
    const level = spawnLevel(world, reading);
    const handles = level.entities.map((entity) => world.handle(entity));
    try {
      const report = await furnish(world, level, reading.origin, signal);
      if (report.errors.length > 0) throw new LevelError(report);
      await settle(app, signal);
      return { ...level, warnings: report.warnings };
    } catch (error) {
      for (const { entity } of handles) if (entity) world.despawn(entity);
      for (const [type, values] of settings) world.configure(type, values);
      world.run(trackAssets);
      throw error;
    }
  });
}

/** Loads the files that a level names, and holds them during the work. The reading that it is given has their faults too. */
export async function withFiles<Result>(
  world: World,
  source: LevelSource,
  options: LevelOptions,
  signal: AbortSignal,
  work: (reading: Reading) => Promise<Result>,
): Promise<Result> {
  signal.throwIfAborted();
  const library = world.resource(Library);
  const first = readLevel(world, source, options);
  if (first.files.length === 0) return work(first);
  const uses = first.files.map(({ kind, path }) => library.use(kind, path));
  try {
    await unlessAborted(Promise.all(uses.map(({ file }) => file.settled)), signal);
    const reading = readLevel(world, source, options);
    for (const { file } of uses) file.isReported = true;
    return await work(isModel(options.file ?? '') ? { ...reading, report: aboutModelAlone(reading) } : reading);
  } finally {
    for (const use of uses) library.release(use);
  }
}
