import { InRoom } from '../../components/room.ts';
import { ChildOf, Transform } from '../../components/transform.ts';
import type { App } from '../../engine/app/app.ts';
import type { ComponentType } from '../../engine/ecs/component.ts';
import type { Entity } from '../../engine/ecs/entity.ts';
import { invalidValue } from '../../engine/ecs/schema.ts';
import type { World } from '../../engine/ecs/world.ts';
import { TransomError } from '../../engine/error.ts';
import type { Draft } from '../levels/draft.ts';
import { applyResources, type Edition, Editions, type LoadedLevel, survivorsOf } from '../levels/load-level.ts';
import type { Reading } from '../levels/read-level.ts';
import { compare } from './compare.ts';
import type { Edit, Rewrite } from './rewrite.ts';
import { type LevelInput, readInput } from './stage-drafts.ts';
import type { LevelStageOptions } from './stage-level.ts';
import { draftsNamedIn, stageRewrite } from './stage-rewrite.ts';
import { type StagedChange, stage } from './staging.ts';

const PLACE: readonly ComponentType[] = [Transform, InRoom, ChildOf];

/**
 * Prepares a new version of a level that is loaded. Only what differs between the two versions is written, so the game goes on from
 * where it is. Committing gives the level to revise next time. A later call for the same level gives this one up.
 */
export function stageRevision(
  app: App,
  level: LoadedLevel,
  revised: LevelInput,
  options: LevelStageOptions = {},
): Promise<StagedChange<LoadedLevel>> {
  const { world } = app;
  return stage(app, level, options, async (staging) => {
    const edition = editionOf(world, level);
    const reading = await readInput(staging, revised, options.file ? options : edition.reading.options);
    const apply = await stageRewrite(staging, reading, () => planRevision(world, survivorsOf(world, level), edition.reading, reading));
    return () => {
      const next = apply();
      world.resource(Editions).delete(level);
      applyResources(world, { ...reading, settings: changedSettings(edition.reading, reading) });
      return next;
    };
  });
}

function editionOf(world: World, level: LoadedLevel): Edition {
  const edition = world.resource(Editions).get(level);
  if (edition) return edition;
  const expects = 'what loading the level in this App gave or, once it has been revised, what the latest commit gave';
  throw new TransomError(invalidValue('stageRevision', 'This level', expects));
}

function changedSettings(former: Reading, { settings }: Reading): Reading['settings'] {
  const written = new Map(Array.from(former.settings, ([{ name }, values]) => [name, JSON.stringify(values)]));
  return new Map([...settings].filter(([{ name }, values]) => written.get(name) !== JSON.stringify(values)));
}

function planRevision(world: World, survivors: readonly (Entity | undefined)[], former: Reading, reading: Reading): Rewrite {
  const unmatched = new Map<string, Draft[]>();
  for (const draft of former.drafts.toReversed()) unmatched.set(identityOf(draft), [...(unmatched.get(identityOf(draft)) ?? []), draft]);
  const olds = reading.drafts.map((draft) => unmatched.get(identityOf(draft))?.pop());
  const leaving = new Set([...unmatched.values()].flat().flatMap(({ index }) => survivors[index] ?? []));
  const [oldNodes, newNodes] = [nodesByModel(former), nodesByModel(reading)];
  const edits = reading.drafts.map((draft, index): Edit | undefined => {
    const old = olds[index];
    if (!old) return spawning(draft);
    const entity = survivors[old.index];
    const edit = { draft, entity, ...compare(old.components, draft.components), isPlacedAfresh: oldNodes.get(old) !== newNodes.get(draft) };
    if (entity) return isStranded(world, entity, leaving) ? sentHome(edit) : edit;
    return edit.writes.size + edit.removals.length > 0 ? spawning(draft) : undefined;
  });
  reviveNamed(edits, reading);
  return { edits, leaving: [...leaving] };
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

/** Whether it has gone into a room, or been given a parent, that the revision takes away. */
function isStranded(world: World, entity: Entity, leaving: ReadonlySet<Entity>): boolean {
  return [InRoom, ChildOf].some((relation) => leaving.has(world.target(entity, relation) as Entity));
}

function sentHome(edit: Edit): Edit {
  const { components } = edit.draft;
  const writes = new Map([...edit.writes, ...[...components].filter(([type]) => PLACE.includes(type))]);
  return { ...edit, writes, removals: [...edit.removals, ...PLACE.filter((type) => !components.has(type))] };
}

/** What the game has despawned stays gone, unless something that is written refers to it. */
function reviveNamed(edits: (Edit | undefined)[], { nodes }: Reading): void {
  const queue = edits.filter((edit) => edit !== undefined);
  for (const { draft, writes, isPlacedAfresh } of queue) {
    const written = [...draft.components].filter(([type]) => writes.has(type));
    const amended = isPlacedAfresh ? nodes.filter(({ node }) => node.owner === draft) : [];
    for (const named of [new Map(written), ...amended.map(({ components }) => components)].flatMap(draftsNamedIn)) {
      if (edits[named.index]) continue;
      edits[named.index] = spawning(named);
      queue.push(edits[named.index] as Edit);
    }
  }
}
