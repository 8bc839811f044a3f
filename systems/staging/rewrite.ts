import { Model } from '../../components/model.ts';
import { InRoom } from '../../components/room.ts';
import { ChildOf, Transform } from '../../components/transform.ts';
import { type ComponentType, type ComponentValue, componentValue, toValue } from '../../engine/ecs/component.ts';
import { type Entity, NO_ENTITY } from '../../engine/ecs/entity.ts';
import type { Values } from '../../engine/ecs/schema.ts';
import type { World } from '../../engine/ecs/world.ts';
import { type Draft, type Finder, resolveIn } from '../levels/draft.ts';
import { isPlaced, nodesOf } from '../levels/node-of.ts';
import { placeNow } from '../levels/placing/place-models.ts';
import type { Reading } from '../levels/read-level.ts';
import { Motions } from '../transform/motion.ts';
import { givenUp } from './staging.ts';

/** What is to be done to one entity. */
export interface Edit {
  readonly draft: Draft;
  /** With none, it is spawned. */
  readonly entity: Entity | undefined;
  /** Only the fields to write. Entity fields hold drafts. */
  readonly writes: ReadonlyMap<ComponentType, Values>;
  readonly removals: readonly ComponentType[];
  /** Its model's nodes are made again as the file and the level's `nodes` have them. */
  readonly isPlacedAfresh: boolean;
}

/** How to make live entities into a level's. */
export interface Rewrite {
  /** One for each draft, in order, or none for a draft whose entity is gone and is to stay so. */
  readonly edits: readonly (Edit | undefined)[];
  readonly leaving: readonly Entity[];
}

export const PLACING: readonly ComponentType[] = [Transform, InRoom, ChildOf];

function isIdle({ entity, writes, removals, isPlacedAfresh }: Edit): boolean {
  return entity !== undefined && writes.size + removals.length === 0 && !isPlacedAfresh;
}

/** Refuses, before anything is touched, what would fail halfway. `nodes` is how many entities placing its models may spawn. */
export function checkRewrite(world: World, { edits }: Rewrite, nodes: number): void {
  const needed = nodes + edits.filter((edit) => edit && !edit.entity).length;
  const { vacancies } = world;
  if (needed > vacancies) throw givenUp('world-full', `It needs room for ${needed} more entities, and the world has ${vacancies}.`);
  const looped = findOwnAncestor(world, edits);
  if (looped) throw givenUp('relation-cycle', `With the parents that the game has given, ${looped.label} would be its own ancestor.`);
}

function findOwnAncestor(world: World, edits: Rewrite['edits']): Draft | undefined {
  type Member = Edit | Entity | null | undefined;
  const byEntity = new Map(edits.map((edit) => [edit?.entity, edit]));
  const liveParentOf = (entity: Entity | undefined): Member => {
    const parent = entity && world.target(entity, ChildOf);
    return parent && (byEntity.get(parent) ?? parent);
  };
  const parentOf = (child: Edit | Entity): Member => {
    if (typeof child === 'number') return liveParentOf(child);
    const written = child.writes.get(ChildOf)?.target as Draft | undefined;
    if (written) return edits[written.owner.index];
    return child.removals.includes(ChildOf) ? null : liveParentOf(child.entity);
  };
  const leadsRound = (edit: Edit): boolean => {
    const line = new Set<Member>();
    let at: Member = edit;
    for (; at && !line.has(at); at = parentOf(at)) line.add(at);
    return Boolean(at);
  };
  return edits.find((edit) => edit?.writes.has(ChildOf) && leadsRound(edit))?.draft;
}

/** Returns the entity of each draft. */
export function applyRewrite(world: World, reading: Reading, { edits, leaving }: Rewrite): Entity[] {
  const entities = edits.map((edit) => (edit ? (edit.entity ?? world.spawn()) : NO_ENTITY));
  const find: Finder = ({ index }) => entities[index];
  const busy = edits.filter((edit): edit is Edit => edit !== undefined && !isIdle(edit));
  // All old ties are cut before any new one is made, as the two together might form a loop.
  for (const edit of busy) loosen(world, find(edit.draft), edit);
  for (const edit of busy) write(world, find, edit);
  for (const entry of reading.nodes) if (edits[entry.node.owner.index]?.isPlacedAfresh) entry.leaveIn(world, find, reading.isSave);
  for (const { draft, isPlacedAfresh } of busy) if (world.has(find(draft), Model)) replace(world, find(draft), isPlacedAfresh);
  for (const entity of leaving) world.despawn(entity);
  return entities;
}

/** Removes what is to go, unless something that stays requires it, and the relations that are to be written anew. */
export function loosen(world: World, entity: Entity, { writes, removals }: Pick<Edit, 'writes' | 'removals'>): void {
  const isNeeded = (type: ComponentType): boolean =>
    world.componentsOf(entity).some((kept) => !removals.includes(kept) && kept.requires.some((item) => toValue(item).type === type));
  const reparented = [...writes.keys()].filter(({ kind }) => kind === 'relation');
  world.remove(entity, ...removals.filter((type) => !isNeeded(type)), ...reparented.filter((type) => !isNeeded(type)));
}

function write(world: World, find: Finder, { draft, writes, removals }: Edit): void {
  const entity = find(draft);
  const merge = ([type, values]: [ComponentType, Values]): ComponentValue => {
    const base = world.has(entity, type) ? world.get(entity, type) : resolveIn(world, find, type, draft.components.get(type) as Values);
    return componentValue(type, { ...base, ...resolveIn(world, find, type, values) });
  };
  world.add(entity, Array.from(writes, merge));
  if (PLACING.some((type) => writes.has(type) || removals.includes(type))) jump(world, entity);
}

function replace(world: World, model: Entity, isAfresh: boolean): void {
  if (!isAfresh && isPlaced(world, model)) return;
  placeNow(world, model);
  for (const node of nodesOf(world, model)) jump(world, node);
}

/** It did not get there through the space between, so it crosses nothing on the way. */
export function jump(world: World, entity: Entity): void {
  if (!world.has(entity, Transform)) return;
  world.resource(Motions).cut(entity);
  world.markChanged(entity, Transform);
}
