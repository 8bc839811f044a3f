import { PendingWork } from '../../components/assets.ts';
import { Staged } from '../../components/level.ts';
import { Material } from '../../components/material.ts';
import { Mesh } from '../../components/mesh.ts';
import { AsPlaced } from '../../components/model.ts';
import { Warn } from '../../engine/app/warnings.ts';
import { componentValue } from '../../engine/ecs/component.ts';
import { Dormant } from '../../engine/ecs/dormant.ts';
import type { Entity } from '../../engine/ecs/entity.ts';
import { changed, query, without } from '../../engine/ecs/query.ts';
import { resource } from '../../engine/ecs/resource.ts';
import type { World } from '../../engine/ecs/world.ts';
import { aboutFile } from '../assets/file-error.ts';
import { Library } from '../assets/library.ts';
import { Preparation } from '../assets/preparation.ts';
import { LevelError } from '../levels/level-fault.ts';
import { loadAndPlace } from '../levels/placing/furnish.ts';
import { recollect } from '../saves/recollect.ts';
import { prepareEntities } from '../staging/prepare.ts';
import { awaitsFile, borrowAgain, giveBack, lenderOf } from './borrowed-assets.ts';
import { familiesOf } from './occupants.ts';

const Revivals = resource('Revivals', () => ({ underway: 0 }));

const PlacedDormant = query(AsPlaced, Dormant, changed(AsPlaced, Mesh, Material), without(Staged));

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

/** A save or a revision places models in released rooms too, and a revival that is given up has borrowed for nothing. */
export function lightenDormantNodes(world: World): void {
  for (const node of world.query(PlacedDormant).entities) giveBack(world, node);
}

/** A revival places models that are still dormant, and needs what they hold. */
export function isNothingReviving(world: World): boolean {
  return world.resource(Revivals).underway === 0;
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

/** Loads and prepares dormant entities while frames go on, and then wakes them all between two. Aborting leaves them dormant. */
export function revive(world: World, signal: AbortSignal, { entities, succeed, fail }: Revival): void {
  const preparation = new Preparation(world, signal);
  const pending = world.resource(PendingWork);
  const work = (async (): Promise<void> => {
    world.resource(Revivals).underway++;
    try {
      await prepareAll(preparation, entities);
      signal.throwIfAborted();
      wake(world, entities());
      preparation.handOver();
      succeed();
      // Whoever waits for loading to end must run another frame.
      world.resource(Library).deliveries++;
    } catch (error) {
      preparation.release();
      if (!signal.aborted) fail(error);
    } finally {
      world.resource(Revivals).underway--;
    }
  })().finally(() => pending.delete(work));
  pending.add(work);
}

/** A node may arrive meanwhile from a room whose files have been let go. */
async function prepareAll(preparation: Preparation, entities: () => Entity[]): Promise<void> {
  const seen = new Set<Entity>();
  let batch = entities();
  do {
    await prepare(preparation, batch);
    for (const entity of batch) seen.add(entity);
    batch = entities().filter((entity) => !seen.has(entity) && awaitsFile(preparation.world, entity));
  } while (batch.length > 0);
}

async function prepare(preparation: Preparation, entities: readonly Entity[]): Promise<void> {
  const { world } = preparation;
  const { errors, warnings } = await loadAndPlace(preparation, entities);
  if (errors.length > 0) throw new LevelError({ errors, warnings });
  for (const { file, subject, ...warning } of warnings) world.resource(Warn)(file === 'level' ? warning : aboutFile(file, warning));
  const members = familiesOf(world, entities);
  await loadLenders(preparation, members);
  const whole: Entity[] = [];
  await preparation.each(members, (entity) => {
    if (awaitsFile(world, entity)) return;
    borrowAgain(world, entity);
    whole.push(entity);
  });
  await prepareEntities(preparation, whole);
}

async function loadLenders(preparation: Preparation, entities: readonly Entity[]): Promise<void> {
  const paths = new Set<string>();
  await preparation.each(entities, (entity) => {
    const lender = lenderOf(preparation.world, entity);
    if (typeof lender === 'string') paths.add(lender);
  });
  for (const { error } of await preparation.load(Array.from(paths, (path) => ({ kind: 'model', path })))) if (error) throw error;
}
