import { Aperture } from '../../components/portal.ts';
import type { App } from '../../engine/app/app.ts';
import type { Entity } from '../../engine/ecs/entity.ts';
import { TransomError } from '../../engine/error.ts';
import { quote, suggest } from '../../engine/suggest.ts';
import { applyResources, describeLevel, type LoadedLevel } from '../levels/load-level.ts';
import { nameOf } from '../levels/node-of.ts';
import type { LevelOptions } from '../levels/read-level.ts';
import { checkLink, type LinkOptions, link } from '../portals/link.ts';
import { type LevelInput, readInput, stageDrafts } from './stage-drafts.ts';
import { givenUp, type StagedChange, type StageOptions, type Staging, stage } from './staging.ts';

/** For staging a level. `file` is what the paths are relative to in a level that is given itself, and not by its path. */
export interface LevelStageOptions extends StageOptions, Pick<LevelOptions, 'file'> {}

/** Prepares a level to be added to the running world. */
export function stageLevel(app: App, level: LevelInput, options: LevelStageOptions = {}): Promise<StagedChange<LoadedLevel>> {
  return stage(app, undefined, options, (staging) => prepareLevel(staging, level, options));
}

/** Prepares a level, and a link to its aperture named `to`. A later call for the same aperture gives this one up. */
export async function stageLink(
  app: App,
  from: Entity,
  level: LevelInput,
  options: LevelStageOptions & LinkOptions & { readonly to: string },
): Promise<StagedChange<LoadedLevel>> {
  const { world } = app;
  const { to, oneWay, viewOnly, gravity } = options;
  const entry = world.handle(from);
  return stage(app, from, options, async (staging) => {
    const addLevel = await prepareLevel(staging, level, options);
    const exit = findExit(staging, to);
    const check = (): void => {
      if (!entry.entity) throw givenUp('stale-change', 'Its aperture has been despawned.');
      checkLink(world, from, exit, { oneWay, viewOnly, gravity });
    };
    check();
    return () => {
      check();
      link(world, from, exit, { oneWay, viewOnly, gravity });
      return addLevel();
    };
  });
}

async function prepareLevel(staging: Staging, level: LevelInput, options: LevelOptions): Promise<() => LoadedLevel> {
  const reading = await readInput(staging, level, options);
  const { entities, warnings } = await stageDrafts(staging, reading);
  return () => {
    staging.wake();
    applyResources(staging.world, reading);
    return describeLevel(staging.world, reading, entities, warnings);
  };
}

function findExit({ world, entities }: Staging, name: string): Entity {
  const apertures = entities.filter((entity) => world.has(entity, Aperture));
  const names = apertures.map((entity) => nameOf(world, entity)?.normalize() ?? '');
  const exit = apertures[names.indexOf(String(name).normalize())];
  if (exit && name) return exit;
  const likely = suggest(String(name), names);
  const fix = likely ? `Did you mean ${quote(likely)}?` : `Choose from ${quote(names.filter(Boolean))}.`;
  throw new TransomError({ code: 'unknown-entity', field: 'to', message: `The level has no aperture named ${quote(name)}.`, fix });
}
