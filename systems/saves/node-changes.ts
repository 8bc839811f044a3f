import { Amendment, AsPlaced, Model, type NodeChanges, Placement } from '../../components/model.ts';
import { InRoom } from '../../components/room.ts';
import { ChildOf, Transform } from '../../components/transform.ts';
import type { ComponentType } from '../../engine/ecs/component.ts';
import { differences } from '../../engine/ecs/differences.ts';
import type { Entity } from '../../engine/ecs/entity.ts';
import { isRecord, type Values } from '../../engine/ecs/schema.ts';
import type { World } from '../../engine/ecs/world.ts';
import { claimableNodes } from '../levels/node-of.ts';
import { releaseHandles } from '../levels/placing/amend-node.ts';
import { MADE_BY_PLACING } from '../levels/placing/referrers.ts';
import type { SavedComponents } from './saved-components.ts';
import { isBeingReplaced, isSavedAsPlaced } from './saved-model.ts';

export interface ChangedNode {
  /** From the model, through any that are placed inside it. */
  readonly path: string;
  readonly entity: Entity;
  /** `null` if it has been despawned. */
  readonly changes: NodeChanges | null;
}

/** Differs from every value. */
const UNLIKE = Symbol('unlike');

/** The nodes of a model that are no longer as its file has them. */
export function changedNodes(world: World, model: Entity, saved: SavedComponents): ChangedNode[] {
  // Nodes from a file that is being replaced say nothing of the new one.
  const isCurrent = !isBeingReplaced(world, model) || isSavedAsPlaced(world, model);
  const nodes = claimableNodes(world, model);
  const gone = isCurrent && world.has(model, Placement) ? world.get(model, Placement).nodes.filter((key) => !nodes.has(key)) : [];
  const changed = [...nodes].flatMap(([key, entity]): ChangedNode[] => {
    const changes = world.has(entity, Amendment) ? awaitedChanges(world, entity) : isCurrent ? changesOf(world, entity, saved) : new Map();
    const inner = isCurrent && world.has(entity, Model) ? changedNodes(world, entity, saved) : [];
    const own = changes?.size === 0 ? [] : [{ path: key, entity, changes: changes && saved.inOrder(changes) }];
    return [...own, ...inner.map((node) => ({ ...node, path: `${key}/${node.path}` }))];
  });
  return [...changed, ...gone.map((path) => ({ path, entity: model, changes: null }))];
}

function awaitedChanges(world: World, node: Entity): NodeChanges | null {
  const { changes } = world.get(node, Amendment);
  return changes && releaseHandles(changes);
}

function changesOf(world: World, node: Entity, saved: SavedComponents): NodeChanges {
  const changes = new Map<ComponentType, Values | null>();
  if (!world.has(node, AsPlaced)) return changes;
  const { components: placed, amended } = world.get(node, AsPlaced);
  const current = saved.of(node);
  for (const type of [...placed.keys(), ...(amended?.keys() ?? [])]) if (!current.has(type) && saved.holds(type)) changes.set(type, null);
  for (const [type, values] of current) {
    const found = differences(type.fields, spoil(placed.get(type) ?? type.defaults, amended?.get(type)), values);
    if (Object.keys(found).length > 0 || !placed.has(type) || amended?.has(type)) changes.set(type, found);
  }
  // Where the file puts one that stands apart depends on where its model is, which may have changed.
  if (!current.has(ChildOf)) for (const type of [ChildOf, InRoom, Transform]) changes.set(type, current.get(type) ?? null);
  for (const type of MADE_BY_PLACING) changes.delete(type);
  return changes;
}

/** What was amended when the node was placed is not the file's, so it must be written again. */
export function spoil(placed: Values, amended: Values | null | undefined): Values {
  const isPart = (key: string, value: unknown): boolean => isRecord(value) && isRecord(placed[key]) && !('key' in placed[key]);
  const spoilt = Object.entries(amended ?? {}).map(([key, value]) => [
    key,
    isPart(key, value) ? spoil(placed[key] as Values, value as Values) : UNLIKE,
  ]);
  return { ...placed, ...Object.fromEntries(spoilt) };
}
