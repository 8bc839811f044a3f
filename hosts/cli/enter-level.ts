import type { App } from '../../engine/app/app.ts';
import type { Entity } from '../../engine/ecs/entity.ts';
import { openSource } from '../../systems/levels/open-level.ts';
import type { LevelFile } from './read-level.ts';
import { reportFaults } from './report.ts';

/** Opens the level in an App that reads files from its folder, and reports its warnings. Gives its entities. */
export async function enterLevel(app: App, { file, source }: LevelFile): Promise<Entity[]> {
  const { entities, warnings } = await openSource(app, source, { file, from: '' }, new AbortController().signal);
  reportFaults('warning', warnings);
  return entities;
}
