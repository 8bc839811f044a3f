import { LoadedAssets } from '../../components/assets.ts';
import type { Asset } from '../../engine/assets/asset.ts';
import { resolvePath } from '../../engine/assets/paths.ts';
import type { Entity } from '../../engine/ecs/entity.ts';
import { resource } from '../../engine/ecs/resource.ts';
import type { World } from '../../engine/ecs/world.ts';
import { canEmbed, embed } from '../levels/embedded-assets.ts';
import { warnOnce } from './warn-once.ts';

/** A checkpoint every few seconds need not encode the same assets again. */
const Embedded = resource('EmbeddedAssets', () => new WeakMap<Asset, unknown>());

/** Of an asset's key: enough that two never meet. */
const ID_LENGTH = 20;

/** Writes an asset as the path of its file or, if it was made in code, as an id. */
export class AssetWriter {
  /** Those that have been given an id so far, by that. */
  readonly assets: Record<string, unknown> = {};
  readonly #world: World;
  readonly #base: string;
  readonly #paths: ReadonlyMap<string, string>;

  constructor(world: World, base: string) {
    this.#world = world;
    this.#base = base.replace(/(?<=[^/])$/, '/');
    this.#paths = new Map(Array.from(world.resource(LoadedAssets), ([path, { key }]) => [key, path]));
  }

  write(source: Asset | string, entity: Entity, field: string): unknown {
    const path = typeof source === 'string' ? source : (this.#paths.get(source.key) ?? (source as { path?: string }).path);
    if (path !== undefined) return this.#base === '' ? path : resolvePath(this.#base, path);
    const asset = source as Asset;
    if (!canEmbed(asset)) {
      const message = `Its ${asset.kind} has no file of its own, and is not of a kind that a save can hold, so it is saved as null.`;
      warnOnce(this.#world, entity, { code: 'unsaved-asset', field, message, fix: 'Name it by the path of a file.' });
      return null;
    }
    const [id, embedded] = [asset.key.slice(0, ID_LENGTH), this.#world.resource(Embedded)];
    if (!embedded.has(asset)) embedded.set(asset, embed(asset));
    this.assets[id] = embedded.get(asset);
    return { asset: id };
  }
}
