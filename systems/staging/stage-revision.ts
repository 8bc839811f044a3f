import { Model } from '../../components/model.ts';
import { InRoom } from '../../components/room.ts';
import { ChildOf } from '../../components/transform.ts';
import type { App } from '../../engine/app/app.ts';
import type { Entity } from '../../engine/ecs/entity.ts';
import type { World } from '../../engine/ecs/world.ts';
import type { Draft } from '../levels/draft.ts';
import { applyResources, Editions, editionOf, type LoadedLevel, survivorsOf } from '../levels/load-level.ts';
import { nodesOf } from '../levels/node-of.ts';
import type { Reading } from '../levels/read-level.ts';
import { compare } from './compare.ts';
import { type Edit, PLACING, type Rewrite } from './rewrite.ts';
import { type LevelInput, readInput } from './stage-drafts.ts';
import type { LevelStageOptions } from './stage-level.ts';
import { draftsNamedIn, stageRewrite } from './stage-rewrite.ts';
import { givenUp, type StagedChange, stage } from './staging.ts';

/** For `stageRevision`. */
export interface RevisionOptions extends LevelStageOptions {
  /**
   * @internal For each entity, its place in the former version. An editor knows that through any change, even of name.
   * It never changes an entity's JSON in place, so one that is the same object as before is not compared.
   */
  readonly formerPlaces?: readonly (number | undefined)[];
  /** @internal */
  readonly isLenient?: boolean;
  /** @internal Models of this file are placed again. */
  readonly changedFile?: string;
}

/**
 * Prepares a new version of a level that is loaded. Only what differs between the two versions is written, so the game goes on from
 * where it is. Committing gives the level's entities and names as they then are. A later call for the same level gives this one up.
 */
export async function stageRevision(
  app: App,
  level: LoadedLevel,
  revised: LevelInput,
  options: RevisionOptions = {},
): Promise<StagedChange<LoadedLevel>> {
  const { world } = app;
  const editions = world.resource(Editions);
  const edition = editionOf(world, level, 'stageRevision');
  return stage(app, edition, options, async (staging) => {
    const former = edition.reading;
    const reading = await readInput(staging, revised, options.file ? options : { ...former.options, isLenient: options.isLenient });
    const olds = options.formerPlaces?.map((place) => former.drafts[place ?? -1]) ?? matchByIdentity(former, reading);
    const match = { olds, isEdited: !!options.formerPlaces, changedFile: options.changedFile };
    const apply = await stageRewrite(staging, reading, () => {
      if (edition.isUnloaded) throw givenUp('stale-change', 'Its level has been unloaded.');
      return planRevision(world, survivorsOf(world, edition), former, reading, match);
    });
    return () => {
      const next = apply();
      editions.set(next, Object.assign(edition, editions.get(next)));
      applyResources(world, { ...reading, settings: changedSettings(former, reading) });
      return next;
    };
  });
}

function changedSettings(former: Reading, { settings }: Reading): Reading['settings'] {
  const written = new Map(Array.from(former.settings, ([{ name }, values]) => [name, JSON.stringify(values)]));
  return new Map([...settings].filter(([{ name }, values]) => written.get(name) !== JSON.stringify(values)));
}

/** For each draft of the new version, the one that it was in the former. */
type Olds = readonly (Draft | undefined)[];

interface Match {
  readonly olds: Olds;
  /** By an editor, whose world must be what opening the level afresh would give. */
  readonly isEdited: boolean;
  readonly changedFile: string | undefined;
}

const NO_CHANGE: ReturnType<typeof compare> = { writes: new Map(), removals: [] };

function matchByIdentity(former: Reading, { drafts }: Reading): Olds {
  const unmatched = byIdentity(former.drafts.toReversed());
  return drafts.map((draft) => unmatched.get(identityOf(draft))?.pop());
}

function planRevision(world: World, survivors: readonly (Entity | undefined)[], former: Reading, reading: Reading, match: Match): Rewrite {
  const { olds, isEdited, changedFile } = match;
  const kept = new Set(olds);
  const leaving = new Set(former.drafts.flatMap((draft) => (kept.has(draft) ? [] : (survivors[draft.index] ?? []))));
  const [oldNodes, newNodes] = [nodesByModel(former), nodesByModel(reading)];
  const edits = reading.drafts.map((draft, index): Edit | undefined => {
    const old = olds[index];
    if (!old) return spawning(draft);
    const entity = survivors[old.index];
    const { writes, removals } = isEdited && old.json === draft.json ? NO_CHANGE : compare(old.components, draft.components);
    const leavesNodes = isEdited && entity !== undefined && leavesNodesBehind(world, entity, { writes, removals });
    const hasNewNodes = oldNodes.get(old) !== newNodes.get(draft) || (draft.isModel && draft.get(Model)?.src === changedFile);
    const edit = { draft, entity, writes, removals, isPlacedAfresh: leavesNodes || hasNewNodes };
    if (entity) return isStranded(world, entity, leaving) ? sentHome(edit) : edit;
    return edit.writes.size + edit.removals.length > 0 ? spawning(draft) : undefined;
  });
  reviveNamed(edits, reading);
  return { edits, leaving: [...leaving] };
}

function byIdentity(drafts: readonly Draft[]): Map<string, Draft[]> {
  const groups = new Map<string, Draft[]>();
  for (const draft of drafts) {
    const identity = identityOf(draft);
    if (!groups.has(identity)) groups.set(identity, []);
    groups.get(identity)?.push(draft);
  }
  return groups;
}

/** One with no name is the same entity only while nothing about it changes. */
function identityOf({ key, json }: Draft): string {
  return key === undefined ? JSON.stringify(json) : `name ${key.normalize()}`;
}

function nodesByModel({ nodes }: Reading): Map<Draft, string> {
  const texts = new Map<Draft, string>();
  for (const { node, json } of nodes) texts.set(node.owner, (texts.get(node.owner) ?? '') + JSON.stringify([node.key, json]));
  return texts;
}

function spawning(draft: Draft): Edit {
  return { draft, entity: undefined, ...compare(new Map(), draft.components), isPlacedAfresh: draft.isModel };
}

/** A model's rooms and travelers are cut loose where it stands, so they follow it only by being placed again. */
function leavesNodesBehind(world: World, model: Entity, { writes, removals }: ReturnType<typeof compare>): boolean {
  const isMoved = PLACING.some((type) => writes.has(type) || removals.includes(type));
  return isMoved && nodesOf(world, model).some((node) => !world.has(node, ChildOf));
}

/** Whether it has gone into a room, or been given a parent, that the revision takes away. */
function isStranded(world: World, entity: Entity, leaving: ReadonlySet<Entity>): boolean {
  return [InRoom, ChildOf].some((relation) => leaving.has(world.target(entity, relation) as Entity));
}

function sentHome(edit: Edit): Edit {
  const { components } = edit.draft;
  const writes = new Map([...edit.writes, ...[...components].filter(([type]) => PLACING.includes(type))]);
  return { ...edit, writes, removals: [...edit.removals, ...PLACING.filter((type) => !components.has(type))] };
}

/** What the game has despawned stays gone, unless something that is written refers to it. */
function reviveNamed(edits: (Edit | undefined)[], { nodes }: Reading): void {
  const queue = edits.filter((edit) => edit !== undefined);
  for (const { draft, writes, isPlacedAfresh } of queue) {
    if (writes.size === 0 && !isPlacedAfresh) continue;
    const written = [...draft.components].filter(([type]) => writes.has(type));
    const amended = isPlacedAfresh ? nodes.filter(({ node }) => node.owner === draft) : [];
    for (const named of [new Map(written), ...amended.map(({ components }) => components)].flatMap(draftsNamedIn)) {
      if (edits[named.index]) continue;
      edits[named.index] = spawning(named);
      queue.push(edits[named.index] as Edit);
    }
  }
}
