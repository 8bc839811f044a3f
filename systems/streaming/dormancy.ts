import { PendingWork } from '../../components/assets.ts';
import { Warn } from '../../engine/app/warnings.ts';
import { componentValue } from '../../engine/ecs/component.ts';
import { Dormant } from '../../engine/ecs/dormant.ts';
import type { Entity } from '../../engine/ecs/entity.ts';
import type { World } from '../../engine/ecs/world.ts';
import { aboutFile } from '../assets/file-error.ts';
import { Library } from '../assets/library.ts';
import { Preparation } from '../assets/preparation.ts';
import { LevelError } from '../levels/level-fault.ts';
import { loadAndPlace } from '../levels/placing/furnish.ts';
import { recollect } from '../saves/recollect.ts';
import { prepareEntities } from '../staging/prepare.ts';
import { borrowAgain, giveBack, lenderOf } from './borrowed-assets.ts';

/** Systems drop all that they hold for dormant entities, so what only they know is first written down. */
export function setAside(world: World, entities: readonly Entity[]): void {
  const awake = entities.filter((entity) => !world.has(entity, Dormant));
  const notes = awake.length > 0 ? recollect(world) : undefined;
  for (const entity of awake) {
    for (const [type, values] of notes?.get(entity) ?? []) world.add(entity, componentValue(type, values));
    world.add(entity, Dormant);
    giveBack(world, entity);
  }
}

export function wake(world: World, entities: readonly Entity[]): void {
  for (const entity of entities.filter((one) => world.has(one, Dormant))) {
    borrowAgain(world, entity);
    world.remove(entity, Dormant);
  }
}

export interface Revival {
  /** Asked anew at each stage, since placing models adds to them, and the game goes on. */
  entities(): Entity[];
  /** Called as they wake. */
  succeed(): void;
  fail(error: unknown): void;
}

/** Loads and prepares dormant entities while frames go on, and then wakes them all between two. Aborting leaves them as they were. */
export function revive(world: World, signal: AbortSignal, { entities, succeed, fail }: Revival): void {
  const preparation = new Preparation(world, signal);
  const pending = world.resource(PendingWork);
  const work = (async (): Promise<void> => {
    try {
      await prepare(preparation, entities);
      signal.throwIfAborted();
      wake(world, entities());
      preparation.handOver();
      succeed();
      // Whoever waits for loading to end must run another frame.
      world.resource(Library).deliveries++;
    } catch (error) {
      preparation.release();
      for (const entity of entities()) if (world.has(entity, Dormant)) giveBack(world, entity);
      if (!signal.aborted) fail(error);
    }
  })().finally(() => pending.delete(work));
  pending.add(work);
}

async function prepare(preparation: Preparation, entities: () => Entity[]): Promise<void> {
  const { world } = preparation;
  const lenders = new Set<Entity>();
  await preparation.each(entities(), (entity) => lenders.add(lenderOf(world, entity) ?? entity).add(entity));
  const { errors, warnings } = await loadAndPlace(preparation, [...lenders]);
  if (errors.length > 0) throw new LevelError({ errors, warnings });
  for (const { file, subject, ...warning } of warnings) world.resource(Warn)(file === 'level' ? warning : aboutFile(file, warning));
  await preparation.each(entities(), (entity) => borrowAgain(world, entity));
  await prepareEntities(preparation, entities());
}
