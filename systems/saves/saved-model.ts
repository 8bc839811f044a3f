import { Model, Placement } from '../../components/model.ts';
import type { Entity } from '../../engine/ecs/entity.ts';
import type { World } from '../../engine/ecs/world.ts';
import { isPlaced, nodesOf } from '../levels/node-of.ts';
import { referrersOf } from '../levels/placing/referrers.ts';

/** Whether a model has been given another file or scene, and still has the nodes of the last. */
export function isBeingReplaced(world: World, model: Entity): boolean {
  if (!world.has(model, Placement) || isPlaced(world, model)) return false;
  const [placed, wanted] = [world.get(model, Placement), world.get(model, Model)];
  return placed.src !== wanted.src || placed.scene !== wanted.scene;
}

/** The new file may lack a node that something refers to, and a save of the two together would not open. */
export function isSavedAsPlaced(world: World, model: Entity): boolean {
  const isNamed = (node: Entity): boolean => referrersOf(world, node, model).length > 0 || nodesOf(world, node).some(isNamed);
  return isBeingReplaced(world, model) && nodesOf(world, model).some(isNamed);
}
