import { Rig } from '../../components/animation.ts';
import { SavedId, Unread, Unregistered } from '../../components/level.ts';
import { JointMemory } from '../../components/memory.ts';
import { Model } from '../../components/model.ts';
import { Name } from '../../components/name.ts';
import { Joint } from '../../components/physics.ts';
import type { App } from '../../engine/app/app.ts';
import type { ComponentType } from '../../engine/ecs/component.ts';
import type { Entity } from '../../engine/ecs/entity.ts';
import { mapLeaves, refersToEntity } from '../../engine/ecs/map-leaves.ts';
import type { Values } from '../../engine/ecs/schema.ts';
import type { World } from '../../engine/ecs/world.ts';
import type { Draft } from '../levels/draft.ts';
import { levelComponents } from '../levels/format.ts';
import { applyResources, type LoadedLevel } from '../levels/load-level.ts';
import type { Reading } from '../levels/read-level.ts';
import { compare } from '../staging/compare.ts';
import type { Edit, Rewrite } from '../staging/rewrite.ts';
import { type LevelInput, readInput } from '../staging/stage-drafts.ts';
import type { LevelStageOptions } from '../staging/stage-level.ts';
import { stageRewrite } from '../staging/stage-rewrite.ts';
import { stage } from '../staging/staging.ts';
import { Keys } from './keys.ts';

/**
 * Makes the running world equal to a save, between two frames. An entity that is in both stays the same entity.
 * If it fails or is cancelled, the world is as it was.
 */
export async function restoreWorld(app: App, save: LevelInput, options: LevelStageOptions = {}): Promise<LoadedLevel> {
  const { world } = app;
  const change = await stage(app, world, options, async (staging) => {
    const reading = await readInput(staging, save, options);
    const apply = await stageRewrite(staging, reading, () => planRestoring(world, reading));
    return () => {
      const level = apply();
      for (const table of Object.values(world.resource(Unread))) table.clear();
      applyResources(world, reading);
      return level;
    };
  });
  return change.commit();
}

function planRestoring(world: World, { drafts }: Reading): Rewrite {
  const keys = new Keys(world);
  const unmatched = new Map(Array.from(keys.byEntity, ([entity, key]) => [key.normalize(), entity]));
  const types = new Set<ComponentType>([...levelComponents(world), Name, SavedId, Unregistered]);
  const edits = drafts.map((draft: Draft): Edit => {
    const key = draft.key?.normalize() ?? '';
    const entity = unmatched.get(key);
    unmatched.delete(key);
    const live = entity ? liveComponents(world, entity, types, keys) : new Map();
    return restartJoint({ draft, entity, ...compare(live, draft.components), isPlacedAfresh: draft.isModel });
  });
  return { edits, leaving: [...unmatched.values()] };
}

/** A joint that had not started when it was saved must forget where it has started since. */
function restartJoint(edit: Edit): Edit {
  const joint = edit.draft.components.get(Joint);
  if (!joint || edit.draft.has(JointMemory)) return edit;
  return { ...edit, writes: new Map(edit.writes).set(Joint, joint), removals: [...edit.removals, Joint] };
}

/** With keys in place of entities, as drafts have. */
function liveComponents(world: World, entity: Entity, types: ReadonlySet<ComponentType>, keys: Keys): Map<ComponentType, Values> {
  const isSaved = (type: ComponentType): boolean => types.has(type) && !(type === Rig && world.has(entity, Model));
  const keyed = (type: ComponentType): Values =>
    mapLeaves(type.fields, world.get(entity, type), '', (value, field) =>
      refersToEntity(field) ? { key: keys.of(value as Entity) } : value,
    );
  return new Map(
    world
      .componentsOf(entity)
      .filter(isSaved)
      .map((type) => [type, keyed(type)]),
  );
}
