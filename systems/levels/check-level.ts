import type { World } from '../../engine/ecs/world.ts';
import type { LevelReport } from './level-fault.ts';
import type { LevelSource } from './parse-source.ts';
import { type LevelOptions, readLevel } from './read-level.ts';

/** The errors and warnings that loading the level into this world would give. The world is left as it is. */
export function checkLevel(world: World, source: LevelSource, options?: LevelOptions): LevelReport {
  return readLevel(world, source, options).report;
}
