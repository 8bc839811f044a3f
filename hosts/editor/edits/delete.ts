import type { EntityField } from '../../../engine/ecs/fields.ts';
import type { World } from '../../../engine/ecs/world.ts';
import type { Entry, EntryId } from '../document/entry.ts';
import { type JsonPath, withValue } from '../document/json-text.ts';
import type { LevelDocument } from '../document/level-document.ts';
import { type Declarations, declarationsOf } from './declarations.ts';
import { holderOf, isRoom } from './family.ts';
import { nodeChangesOf, type Redirect, redirectedSlots, type Slot, slotsIn, targetOf } from './references.ts';

/** An entry, or a node by its `placed/node`. */
type Thing = EntryId | string;

/** Deletes them as the world would despawn them: each reference to one is cleared, or takes its component or its owner along. */
export function deleteEntities(world: World, document: LevelDocument, ids: readonly EntryId[]): LevelDocument {
  const declared = declarationsOf(world);
  const doomed = withDependants(declared, document, ids);
  const redirect: Redirect = (name) => (meaningsOf(document, name).some((thing) => doomed.has(thing)) ? null : name);
  const mended = ({ json, text }: Entry): string =>
    redirectedSlots(declared, json, redirect).reduce((written, slot) => withValue(written, ...mending(slot)), text);
  let rest = document.without(new Set([...doomed].filter((thing) => typeof thing === 'number')));
  rest = rest.withTexts(new Map(rest.entries.map((entry) => [entry.id, mended(entry)])));
  for (const [node, json] of nodeChangesOf(document)) {
    if (doomed.has(targetOf(document, node)?.entry.id ?? -1)) rest = rest.withHeader(['nodes', node], undefined);
    else if (doomed.has(node.normalize())) rest = rest.withHeader(['nodes', node], null);
    else for (const [path, value] of redirectedSlots(declared, json, redirect).map(mending)) rest = mendNode(rest, node, path, value);
  }
  // What a model's own file says of a node is changed in `nodes` too.
  for (const entry of rest.listed.filter(({ node }) => node)) {
    if (doomed.has(thingOf(entry))) rest = rest.withHeader(['nodes', entry.key as string], null);
    else for (const slot of redirectedSlots(declared, entry.json, redirect)) rest = rest.with(entry.id, ...mending(slot));
  }
  return rest;
}

function thingOf({ id, key, node }: Entry): Thing {
  return node ? (key as string).normalize() : id;
}

function withDependants(declared: Declarations, document: LevelDocument, ids: readonly EntryId[]): Set<Thing> {
  const dependants = new Map<Thing, Thing[]>();
  const depend = (owner: Thing, on: Thing): unknown => dependants.get(on)?.push(owner) ?? dependants.set(on, [owner]);
  const owners: [Thing, unknown][] = document.listed.map((entry) => [thingOf(entry), entry.json]);
  for (const [node, json] of nodeChangesOf(document)) owners.push([node.normalize(), json]);
  for (const [owner, json] of owners) {
    const needed = slotsIn(declared, json).filter(({ field }) => (field as EntityField).whenGone === 'despawn');
    for (const thing of needed.flatMap(({ value }) => meaningsOf(document, value))) depend(owner, thing);
  }
  // There may be scenery between a node and what holds it.
  for (const entry of document.listed)
    if (entry.node && !isRoom(entry)) depend(thingOf(entry), thingOf(holderOf(document, entry) as Entry));
  const doomed = new Set(ids.map((id) => thingOf(document.require(id))));
  for (const thing of doomed) for (const dependant of dependants.get(thing) ?? []) doomed.add(dependant);
  return doomed;
}

/** A reference to a node is lost with the node, and with its model. */
function meaningsOf(document: LevelDocument, name: unknown): Thing[] {
  const target = targetOf(document, name);
  if (!target) return [];
  return target.node ? [target.entry.id, (name as string).normalize()] : [target.entry.id];
}

function mending({ path, field, value }: Slot): [JsonPath, unknown] {
  return (field as EntityField).whenGone === 'remove' ? [path.slice(0, 1), undefined] : [path, value ?? undefined];
}

/** Leaving it out would bring back what the model's file has. */
function mendNode(document: LevelDocument, node: string, path: JsonPath, value: unknown): LevelDocument {
  return document.withHeader(['nodes', node, ...path], value ?? null);
}
