// A model's nodes hold its geometry and pictures themselves, so letting go of the file would free nothing unless they let go too.
import { assetOf } from '../../components/assets.ts';
import { AsPlaced, Model, type ModelFile, ModelNode } from '../../components/model.ts';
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

/** The model whose file a node has given anything back to. */
export function lenderOf(world: World, node: Entity): Entity | undefined {
  const isOwed = placedTypes(world, node).some((type) => assetsIn(type, world.get(node, type)).some(isHollow));
  if (!isOwed) return undefined;
  // A piece is part of a node, which may place a model of its own.
  const isPiece = world.get(node, ModelNode).key === '';
  return ownersOf(world, node).find((owner, place) => world.has(owner, Model) && !(isPiece && place === 0));
}

/** Whether it cannot wake until its lender's file has been loaded. */
export function awaitsFile(world: World, node: Entity): boolean {
  const model = lenderOf(world, node);
  const src = model ? world.get(model, Model).src : null;
  return src !== null && !assetOf(world, src);
}

/** It must await no file. If the file is no longer the same, what it lacks is left out. */
export function borrowAgain(world: World, node: Entity): void {
  const model = lenderOf(world, node);
  if (!model) return;
  const file = assetOf<ModelFile>(world, world.get(model, Model).src) as Blueprint | undefined;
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
