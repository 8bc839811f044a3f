import type { Asset } from '../engine/assets/asset.ts';
import type { Loader } from '../engine/assets/loader.ts';
import { resource } from '../engine/ecs/resource.ts';
import type { World } from '../engine/ecs/world.ts';

/** By the `kind` of asset that it makes. A feature adds its own, and fetches the code only when the first such file is wanted. */
export const AssetLoaders = resource('AssetLoaders', () => new Map<string, () => Promise<Loader>>());

/** By path, the files that have arrived and are in use. When one arrives, each component that names it is marked as changed. */
export const LoadedAssets = resource('LoadedAssets', () => new Map<string, Asset>());

/** What an asset field stands for, or `undefined` while its file is on the way, or has failed. */
export function assetOf<Loaded extends Asset>(world: World, source: Loaded | string | null | undefined): Loaded | undefined {
  return typeof source === 'string' ? (world.resource(LoadedAssets).get(source) as Loaded | undefined) : (source ?? undefined);
}

/** Work that is under way for a world, such as a pipeline being compiled. Loading is over only when none is left. */
export const PendingWork = resource('PendingWork', () => new Set<Promise<unknown>>());
