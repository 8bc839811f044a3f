import type { App } from '../../engine/app/app.ts';
import type { World } from '../../engine/ecs/world.ts';
import { LevelError } from '../levels/level-fault.ts';
import { loadAndPlace } from '../levels/placing/furnish.ts';
import { type StagedChange, type StageOptions, stage } from './staging.ts';

/**
 * Prepares whatever `build` spawns, such as a room made in code. Committing gives what `build` returned.
 * Only spawning is held back: what it does to entities that were there already happens at once.
 */
export function stageEntities<Built>(app: App, build: (world: World) => Built, options: StageOptions = {}): Promise<StagedChange<Built>> {
  return stage(app, undefined, options, async (staging) => {
    let built!: Built;
    staging.signal.throwIfAborted();
    const entities = app.world.spawnAll(staging.marks, () => {
      built = build(app.world);
    });
    const { errors } = await loadAndPlace(staging, entities);
    if (errors.length > 0) throw new LevelError({ errors, warnings: [] });
    return () => {
      staging.wake();
      return built;
    };
  });
}
