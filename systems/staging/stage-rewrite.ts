import { SavedId } from '../../components/level.ts';
import { Transform } from '../../components/transform.ts';
import type { ComponentType } from '../../engine/ecs/component.ts';
import { mapLeaves } from '../../engine/ecs/map-leaves.ts';
import type { Values } from '../../engine/ecs/schema.ts';
import { Draft } from '../levels/draft.ts';
import { describeLevel, type LoadedLevel } from '../levels/load-level.ts';
import type { Reading } from '../levels/read-level.ts';
import { applyRewrite, checkRewrite, type Edit, type Rewrite } from './rewrite.ts';
import { stageDrafts } from './stage-drafts.ts';
import type { Staging } from './staging.ts';

/**
 * Live entities must stay as they are until the commit, so dormant understudies are prepared in their place.
 * `plan` is asked again at the commit, since the world will have moved on.
 */
export async function stageRewrite(staging: Staging, reading: Reading, plan: () => Rewrite): Promise<() => LoadedLevel> {
  const { world } = staging;
  const changed = plan().edits.flatMap((edit) => (edit && needsUnderstudy(edit) ? edit.draft : []));
  const { warnings } = await stageDrafts(staging, reading, withWhatTheyName(changed, reading.drafts));
  return () => {
    const rewrite = plan();
    checkRewrite(world, rewrite, changed.some(({ isModel }) => isModel) ? staging.entities.length - changed.length : 0);
    staging.clear();
    return describeLevel(world, reading, applyRewrite(world, reading, rewrite), warnings);
  };
}

function needsUnderstudy({ entity, writes, removals, isPlacedAfresh }: Edit): boolean {
  return !entity || isPlacedAfresh || removals.length > 0 || [...writes].some(needsPreparing);
}

/** A save gives most entities nothing but a `SavedId`. Of a pose, only the scale goes into shapes. */
function needsPreparing([type, values]: [ComponentType, Values]): boolean {
  return type === Transform ? values.scale !== undefined : type !== SavedId;
}

/** A model's file may name any entity of the level, so with one of those it is all of them. */
function withWhatTheyName(drafts: readonly Draft[], all: readonly Draft[]): readonly Draft[] {
  const found = new Set(drafts);
  for (const draft of found) {
    if (draft.isModel) return all;
    for (const named of draftsNamedIn(draft.components)) found.add(named);
  }
  return [...found];
}

export function draftsNamedIn(components: ReadonlyMap<ComponentType, Values | null>): Draft[] {
  const named: Draft[] = [];
  for (const [{ fields }, values] of components) {
    mapLeaves(fields, values ?? {}, '', (value) => {
      if (value instanceof Draft) named.push(value.owner);
      return value;
    });
  }
  return named;
}
