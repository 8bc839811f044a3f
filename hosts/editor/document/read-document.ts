import type { World } from '../../../engine/ecs/world.ts';
import { LevelError } from '../../../systems/levels/level-fault.ts';
import { readLevel } from '../../../systems/levels/read-level.ts';
import { LevelDocument } from './level-document.ts';

/**
 * A level whose entities have errors opens, so that they can be mended. It throws a `LevelError` for a file that cannot be read as far
 * as its entities, and for one with a key twice, where an edit could not tell which was meant.
 */
export function readDocument(world: World, source: string | Uint8Array, file: string, former?: LevelDocument): LevelDocument {
  const { drafts, report } = readLevel(world, source, { file });
  if (report.errors.some(({ code }) => drafts.length === 0 || code === 'duplicate-key')) throw new LevelError(report);
  return LevelDocument.parse(typeof source === 'string' ? source : new TextDecoder('utf-8', { ignoreBOM: true }).decode(source), former);
}
