// A model's nodes hold its geometry and pictures themselves, so letting go of the file would free nothing unless they let go too.
import { assetOf } from '../../components/assets.ts';
import { AsPlaced, type ModelFile, ModelNode, Placement } from '../../components/model.ts';
import { type Asset, hollow, isHollow } from '../../engine/assets/asset.ts';
import { mapAssets } from '../../engine/assets/field-paths.ts';
import { type ComponentType, componentValue } from '../../engine/ecs/component.ts';
import type { Entity } from '../../engine/ecs/entity.ts';
import { resource } from '../../engine/ecs/resource.ts';
import type { Values } from '../../engine/ecs/schema.ts';
import type { World } from '../../engine/ecs/world.ts';
import type { Blueprint } from '../levels/placing/blueprint.ts';
import { ownersOf } from '../levels/placing/referrers.ts';

/** What each file has to lend, by key. */
const Stock = resource('ModelStock', () => new WeakMap<ModelFile, Map<string, Asset>>());

function assetsIn({ fields }: ComponentType, values: Values): Asset[] {
  const found: Asset[] = [];
  mapAssets(fields, values, (asset) => {
    found.push(asset);
    return asset;
  });
  return found;
}

/** Leaves hollow each asset that the node has from its file. What a game has given it stays. */
export function giveBack(world: World, node: Entity): void {
  if (!world.has(node, AsPlaced)) return;
  const { components, amended } = world.get(node, AsPlaced);
  const keysIn = (from: Iterable<readonly [ComponentType, Values | null]>): string[] =>
    [...from].flatMap(([type, values]) => assetsIn(type, values ?? {}).map(({ key }) => key));
  const [placed, given] = [keysIn(components), keysIn(amended ?? [])];
  swapAssets(world, node, (asset) => (placed.includes(asset.key) && !given.includes(asset.key) ? hollow(asset) : asset));
}

/** The file that a node has given anything back to. It is the one that was placed, which its model may no longer name. */
export function lenderOf(world: World, node: Entity): ModelFile | string | null {
  const isOwed = placedTypes(world, node).some((type) => assetsIn(type, world.get(node, type)).some(isHollow));
  if (!isOwed) return null;
  // A piece is part of a node, which may place a model of its own.
  const isPiece = world.get(node, ModelNode).key === '';
  const model = ownersOf(world, node)[isPiece ? 1 : 0];
  return world.has(model, Placement) ? world.get(model, Placement).src : null;
}

/** Whether it cannot wake until its lender has been loaded. */
export function awaitsFile(world: World, node: Entity): boolean {
  const lender = lenderOf(world, node);
  return lender !== null && !assetOf(world, lender);
}

/** It must await no file. If the file is no longer the same, what it lacks is left out. */
export function borrowAgain(world: World, node: Entity): void {
  const lender = lenderOf(world, node);
  if (!lender) return;
  const file = assetOf<ModelFile>(world, lender) as Blueprint | undefined;
  swapAssets(world, node, (asset) => (isHollow(asset) ? ((file && stockOf(world, file).get(asset.key)) ?? null) : asset) as Asset);
}

function placedTypes(world: World, node: Entity): ComponentType[] {
  const types = world.has(node, AsPlaced) ? [...world.get(node, AsPlaced).components.keys()] : [];
  return types.filter((type) => world.has(node, type));
}

function swapAssets(world: World, node: Entity, swap: (asset: Asset) => Asset): void {
  for (const type of placedTypes(world, node)) {
    const values = world.get(node, type);
    const swapped = mapAssets(type.fields, values, swap);
    if (swapped !== values) world.add(node, componentValue(type, swapped));
  }
}

function stockOf(world: World, file: Blueprint): Map<string, Asset> {
  const known = world.resource(Stock).get(file);
  if (known) return known;
  const components = file.scenes.flatMap(({ nodes }) => nodes).flatMap(({ components, pieces }) => [...components, ...pieces.flat()]);
  const stock = new Map(components.flatMap(({ type, values }) => assetsIn(type, values)).map((asset) => [asset.key, asset]));
  world.resource(Stock).set(file, stock);
  return stock;
}
