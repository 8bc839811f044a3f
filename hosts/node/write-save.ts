import { dirname, relative, resolve } from 'node:path';
import type { World } from '../../engine/ecs/world.ts';
import { TransomError } from '../../engine/error.ts';
import { Host } from '../../systems/assets/host.ts';
import { LEVEL_LIMITS } from '../../systems/levels/limits.ts';
import { levelText } from '../../systems/saves/level-text.ts';
import { saveWorld } from '../../systems/saves/save-world.ts';
import { OutputFile } from './output-file.ts';

/** Saves the world to a file, which is replaced whole or not at all. The paths in it lead from its own folder. */
export function writeSave(world: World, file: string): void {
  const output = new OutputFile(file, [], 'writeSave');
  const base = relative(dirname(resolve(file)), world.resource(Host).folder ?? '.').replaceAll('\\', '/');
  const bytes = new TextEncoder().encode(levelText(saveWorld(world, { base })));
  if (bytes.length > LEVEL_LIMITS.bytes) {
    const message = `The save would be larger than the ${LEVEL_LIMITS.bytes / 2 ** 20} MiB that a level may be.`;
    throw new TransomError({ code: 'file-too-large', message, fix: 'Load large assets from files, or give some entities Unsaved.' });
  }
  output.write(bytes);
}
