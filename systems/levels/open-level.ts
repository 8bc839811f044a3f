import { AdmitRooms } from '../../components/streaming.ts';
import type { App } from '../../engine/app/app.ts';
import { isUrl } from '../../engine/assets/paths.ts';
import { invalidValue } from '../../engine/ecs/schema.ts';
import { TransomError } from '../../engine/error.ts';
import { Preparation } from '../assets/preparation.ts';
import { readFile } from '../assets/read-file.ts';
import { trackAssets } from '../assets/track-assets.ts';
import { settle, type WaitOptions, whileLoading } from '../assets/until-loaded.ts';
import { LEVEL_FORMAT } from './format.ts';
import { LevelError, type LevelFault, type LevelReport } from './level-fault.ts';
import { LEVEL_LIMITS } from './limits.ts';
import { type LoadedLevel, spawnLevel, unloadLevel } from './load-level.ts';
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
export async function openSource(app: App, source: LevelSource, options: LevelOptions, signal: AbortSignal): Promise<LoadedLevel> {
  const { world } = app;
  const preparation = new Preparation(world, signal);
  const streams = world.hasResource(AdmitRooms);
  let undo: (() => void) | undefined;
  try {
    // A save's nodes may have gone to any room, so all its models are placed.
    const reading = await readWithFiles(preparation, source, options, ({ isSave }) => isSave || !streams);
    const settings = Array.from(reading.settings.keys(), (type) => [type, type.read(world)] as const);
    const level = spawnLevel(world, reading);
    undo = (): void => {
      unloadLevel(world, level);
      for (const [type, values] of settings) type.write(world, values);
    };
    if (streams && !reading.isSave) world.resource(AdmitRooms)(world);
    const report = streams && !reading.isSave ? reading.report : await furnish(preparation, level.entities, reading);
    if (report.errors.length > 0) throw new LevelError(report);
    await settle(app, signal);
    return Object.assign(level, { warnings: report.warnings });
  } catch (error) {
    undo?.();
    world.run(trackAssets);
    throw error;
  } finally {
    preparation.release();
  }
}

/** Reads a level and, if they are wanted, loads and holds the files that it names. The reading has their faults too. */
export async function readWithFiles(
  preparation: Preparation,
  source: LevelSource,
  options: LevelOptions,
  wantsFiles: (reading: Reading) => boolean = () => true,
): Promise<Reading> {
  const { world, signal } = preparation;
  signal.throwIfAborted();
  const first = readLevel(world, source, options);
  if (first.files.length === 0 || !wantsFiles(first)) return first;
  const files = await preparation.load(first.files);
  const isClean = files.every(({ error, warnings }) => !error && warnings.length === 0);
  const reading = isClean ? first : readLevel(world, source, options);
  return isModel(options.file ?? '') ? { ...reading, report: aboutModelAlone(reading) } : reading;
}
