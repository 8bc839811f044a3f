import { ModelNode } from '../../../components/model.ts';
import { PartOf } from '../../../components/room.ts';
import type { Entity } from '../../../engine/ecs/entity.ts';
import { claimableNodes } from '../../../systems/levels/node-of.ts';
import type { EntryId } from '../document/entry.ts';
import type { LevelDocument } from '../document/level-document.ts';
import type { Editor } from '../editor.ts';
import { referTo } from '../edits/names.ts';

/** What a level can name: an entry, or a node of that entry's model. Unlike an entity, it outlasts an undo or a restoring. */
export interface Address {
  readonly id: EntryId;
  readonly node?: string;
}

/** Nothing for a slab, for a piece of a node, or for what the game spawned. */
export function addressOf({ live, world }: Editor, entity: Entity | null): Address | undefined {
  const id = entity ? live.entryOf(entity) : undefined;
  if (!entity || id === undefined) return undefined;
  if (live.entityOf(id) === entity) return { id };
  const node = world.has(entity, ModelNode) && world.target(entity, PartOf) === live.entityOf(id) && world.get(entity, ModelNode).key;
  return node ? { id, node } : undefined;
}

export function entityAt({ live, world }: Editor, { id, node }: Address): Entity | undefined {
  const entity = live.entityOf(id);
  return entity && node !== undefined ? claimableNodes(world, entity).get(node) : entity;
}

/** What a reference to it must say. An entry that has no name is given one. */
export function referToAddress(document: LevelDocument, { id, node }: Address): [LevelDocument, string] {
  const [named, name] = referTo(document, id);
  return [named, node === undefined ? name : `${name}/${node}`];
}
