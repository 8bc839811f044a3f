import { event, playSound, type World } from 'transom-engine';
import { Effects } from './sounds.ts';

/** A line for the visitor to read. An empty one clears the last. */
export const Notice = event<{ readonly text: string; readonly isTriumph?: boolean }>('gallery:Notice');

export function chimeAtTriumphs(world: World): void {
  for (const { isTriumph } of world.read(Notice)) if (isTriumph) playSound(world, world.resource(Effects).chime);
}
