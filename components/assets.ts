import type { Asset } from '../engine/assets/asset.ts';
import type { Loader } from '../engine/assets/loader.ts';
import { type LoadProgress, ProgressMeter } from '../engine/assets/progress.ts';
import type { Entity } from '../engine/ecs/entity.ts';
import { event } from '../engine/ecs/event.ts';
import { type Resource, resource } from '../engine/ecs/resource.ts';
import type { World } from '../engine/ecs/world.ts';
import type { Fault } from '../engine/error.ts';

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

export const Meter = resource('LoadProgress', () => new ProgressMeter());

/** How far the loading that is under way has got, for a loading bar. */
export const Loading: Resource<LoadProgress> = Meter;

/** A file that a component names could not be loaded. It is sent once, for the first entity that wanted the file. */
export const AssetFailed = event<Fault & { readonly path: string }>('AssetFailed');

/** Each does ahead of time what its feature will need for a dormant entity, and may return a function that lets go of the result. */
export const Preparers = resource('Preparers', (): ((world: World, entity: Entity) => (() => void) | undefined)[] => []);

/** Each lets go of something that was prepared. They are called at the end of the frame. */
export const Handovers = resource('Handovers', (): (() => void)[] => []);
