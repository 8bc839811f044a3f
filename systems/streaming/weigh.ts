import { assetOf } from '../../components/assets.ts';
import type { Asset } from '../../engine/assets/asset.ts';
import { holdsAssets } from '../../engine/assets/field-paths.ts';
import type { Picture } from '../../engine/assets/picture.ts';
import type { Entity } from '../../engine/ecs/entity.ts';
import { mapLeaves } from '../../engine/ecs/map-leaves.ts';
import type { World } from '../../engine/ecs/world.ts';

/** Stands for what systems keep for an entity that is awake: an instance, a collider, a place in their lists. */
const ENTITY_BYTES = 1024;

/** The bytes of the distinct assets that the entities use, whoever else does, and a little for each entity. */
export function weigh(world: World, entities: readonly Entity[]): number {
  const types = world.componentTypes.filter(({ fields }) => Object.values(fields).some(holdsAssets));
  const sizes = new Map<string, number>();
  const note = (source: unknown, { kind }: { kind: string }): unknown => {
    const asset = kind === 'asset' && assetOf(world, source as Asset | string);
    if (asset && !sizes.has(asset.key)) sizes.set(asset.key, bytesOfAsset(asset));
    return source;
  };
  for (const type of types)
    for (const entity of entities) if (world.has(entity, type)) mapLeaves(type.fields, world.get(entity, type), '', note);
  return [...sizes.values()].reduce((sum, bytes) => sum + bytes, entities.length * ENTITY_BYTES);
}

function bytesOfAsset(asset: Asset): number {
  // Its nodes hold its parts, and are weighed themselves.
  if (asset.kind === 'model') return 0;
  const { width, height, texels } = asset as Picture;
  return asset.kind === 'picture' && !Array.isArray(texels) ? width * height * 4 : bytesIn(asset);
}

function bytesIn(value: unknown): number {
  if (ArrayBuffer.isView(value)) return value.byteLength;
  return typeof value === 'object' && value !== null ? Object.values(value).reduce((sum: number, inner) => sum + bytesIn(inner), 0) : 0;
}
