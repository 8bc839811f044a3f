import type { Entity } from '../../engine/ecs/entity.ts';
import { invalidValue } from '../../engine/ecs/schema.ts';
import { TransomError } from '../../engine/error.ts';
import { readFile } from '../assets/read-file.ts';
import type { Draft, Finder } from '../levels/draft.ts';
import { LevelError, type LevelFault } from '../levels/level-fault.ts';
import { LEVEL_LIMITS } from '../levels/limits.ts';
import { isModel, levelOfModel, readWithFiles } from '../levels/open-level.ts';
import type { LevelSource } from '../levels/parse-source.ts';
import { furnish } from '../levels/placing/furnish.ts';
import type { LevelOptions, Reading } from '../levels/read-level.ts';
import type { Staging } from './staging.ts';

/** The path or URL of a level or a glTF file, or a level itself: as text that begins with a brace, as bytes, or parsed. */
export type LevelInput = LevelSource | URL;

/** Reads the level and every file that it names, or throws its errors. */
export async function readInput(staging: Staging, input: LevelInput, options: LevelOptions): Promise<Reading> {
  const reading = await readAny(staging, input instanceof URL ? input.href : input, options);
  if (reading.report.errors.length > 0) throw new LevelError(reading.report);
  return reading;
}

async function readAny(staging: Staging, input: LevelSource, { file, from, isLenient }: LevelOptions): Promise<Reading> {
  if (typeof input !== 'string' || /^\s*\{/.test(input)) return readWithFiles(staging, input, { file, from, isLenient });
  if (input.trim() === '') throw new TransomError(invalidValue('level', input, 'a level, or the path or URL of one'));
  if (isModel(input)) return readWithFiles(staging, levelOfModel(input), { file: input, from: '' });
  return readWithFiles(staging, await readFile(staging.world, input, staging.signal, LEVEL_LIMITS.bytes), { file: input });
}

export interface StagedDrafts {
  /** By the index of their drafts. */
  readonly entities: Entity[];
  readonly warnings: LevelFault[];
}

/** Spawns drafts as dormant entities and places their models, or throws the errors of those. They must refer only to each other. */
export async function stageDrafts(staging: Staging, reading: Reading, drafts: readonly Draft[] = reading.drafts): Promise<StagedDrafts> {
  const { world } = staging;
  const entities: Entity[] = [];
  const find: Finder = ({ index }) => entities[index];
  await staging.each(drafts, ({ index }) => {
    entities[index] = world.spawn(staging.marks);
  });
  await staging.each(drafts, (draft) => world.add(find(draft), draft.bundleIn(world, find)));
  for (const entry of reading.nodes) if (find(entry.node.owner)) entry.leaveIn(world, find, reading.isSave);
  const report = await furnish(staging, entities, reading);
  if (report.errors.length > 0) throw new LevelError(report);
  return { entities, warnings: report.warnings };
}
