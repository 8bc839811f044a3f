import { assetOf } from '../../components/assets.ts';
import { Staged } from '../../components/level.ts';
import { Model, type ModelFile, ModelNode, Placement } from '../../components/model.ts';
import { Name } from '../../components/name.ts';
import { PartOf } from '../../components/room.ts';
import { ChildOf } from '../../components/transform.ts';
import { Hidden } from '../../components/visibility.ts';
import { type Bundle, type ComponentType, componentValue } from '../../engine/ecs/component.ts';
import { Dormant } from '../../engine/ecs/dormant.ts';
import type { Entity } from '../../engine/ecs/entity.ts';
import type { World } from '../../engine/ecs/world.ts';
import { type Fault, TransomError } from '../../engine/error.ts';
import { quote, suggest } from '../../engine/suggest.ts';

/**
 * The first node of this name in a placed `Model`. It may be asked for while the file loads, and is then an empty, hidden
 * entity that becomes the node. A name that the file lacks is an error: thrown if the file is there, or else reported when it is.
 */
export function nodeOf(world: World, model: Entity, name: string): Entity {
  const isSettled = isPlaced(world, model);
  const node = claimableNodes(world, model).get(name.normalize());
  if (isSettled && (!node || world.get(node, ModelNode).isAwaited)) {
    const known = nodesOf(world, model).flatMap((other) => (world.get(other, ModelNode).isAwaited ? [] : world.get(other, ModelNode).name));
    throw new TransomError({ ...unknownNode(name, known), entity: nameOf(world, model) ?? model });
  }
  return claimNode(world, model, name.normalize());
}

/** Whether the nodes that a model has are those of the file and scene that it names now. */
export function isPlaced(world: World, model: Entity): boolean {
  const { src, scene } = world.get(model, Model);
  const placed = world.has(model, Placement) && world.get(model, Placement);
  return placed && placed.key === assetOf<ModelFile>(world, src)?.key && placed.scene === scene;
}

export function claimNode(world: World, model: Entity, name: string): Entity {
  return claimableNodes(world, model).get(name) ?? world.spawn(dormancyOf(world, model), standIn(model, name));
}

export function standIn(model: Entity, name: string): Bundle {
  return [PartOf(model), ChildOf(model), componentValue(ModelNode, { name, key: name, isAwaited: true }), Hidden];
}

/** What a part begins with, so as to be set aside if its owner is. */
export function dormancyOf(world: World, owner: Entity): Bundle {
  return [Dormant, Staged].flatMap((type: ComponentType) => (world.has(owner, type) ? componentValue(type, world.get(owner, type)) : []));
}

/** In the order of the file. A model that is itself a node may have pieces too, which have no key. */
export function nodesOf(world: World, model: Entity): Entity[] {
  const { key } = world.columns(ModelNode);
  return [...world.sources(model, PartOf)].filter((part) => world.has(part, ModelNode) && key[part] !== '');
}

/** By key. */
export function claimableNodes(world: World, model: Entity): Map<string, Entity> {
  const { key } = world.columns(ModelNode);
  return new Map(nodesOf(world, model).map((node) => [key[node], node]));
}

export function nameOf(world: World, entity: Entity): string | undefined {
  return world.has(entity, Name) ? world.get(entity, Name).value : undefined;
}

export function unknownNode(name: string, known: readonly string[]): Fault {
  const names = known.filter(Boolean);
  const likely = suggest(name, names);
  const choices = names.length > 0 ? `Choose from ${quote(names)}.` : 'Give the node a name in the file.';
  return {
    code: 'unknown-node',
    message: `The model has no node named ${quote(name)}.`,
    fix: likely ? `Did you mean ${quote(likely)}?` : choices,
  };
}
