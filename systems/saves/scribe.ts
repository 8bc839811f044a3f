import { LoadedAssets } from '../../components/assets.ts';
import { Unregistered } from '../../components/level.ts';
import { PartOf } from '../../components/room.ts';
import type { Asset } from '../../engine/assets/asset.ts';
import { resolvePath } from '../../engine/assets/paths.ts';
import type { ComponentType } from '../../engine/ecs/component.ts';
import type { Entity } from '../../engine/ecs/entity.ts';
import { mapLeaves } from '../../engine/ecs/map-leaves.ts';
import { resource } from '../../engine/ecs/resource.ts';
import { parseFields, type Values } from '../../engine/ecs/schema.ts';
import type { World } from '../../engine/ecs/world.ts';
import { type Fault, TransomError } from '../../engine/error.ts';
import { canEmbed, embed } from '../levels/embedded-assets.ts';
import { nameOf } from '../levels/node-of.ts';
import type { Keys } from './keys.ts';
import { warnOnce } from './warn-once.ts';

/** A checkpoint every few seconds need not encode the same assets again. */
const Embedded = resource('EmbeddedAssets', () => new WeakMap<Asset, unknown>());

/** Of an asset's key: enough that two never meet. */
const ID_LENGTH = 20;

/** Writes components as a level has them: names in place of entities, and paths or ids in place of assets. */
export class Scribe {
  /** Those that have been named so far, by id. */
  readonly assets: Record<string, unknown> = {};
  readonly #world: World;
  readonly #keys: Keys;
  readonly #base: string;
  readonly #paths: ReadonlyMap<string, string>;

  constructor(world: World, keys: Keys, base: string) {
    this.#world = world;
    this.#keys = keys;
    this.#base = base.replace(/(?<=[^/])$/, '/');
    this.#paths = new Map(Array.from(world.resource(LoadedAssets), ([path, { key }]) => [key, path]));
  }

  /** Adds these fields of a component to an entity's JSON. */
  write(json: Record<string, unknown>, entity: Entity, type: ComponentType, values: Values): void {
    if (type === Unregistered) {
      for (const kept of values.components as typeof Unregistered.defaults.components) json[kept.name] ??= JSON.parse(kept.json);
      return;
    }
    this.#check(entity, type, values);
    const written = mapLeaves(type.fields, values, type.name, (value, { kind }, field) =>
      kind === 'asset' ? this.#asset(value as Asset | string, entity, field) : this.#reference(value as Entity),
    );
    json[type.name] = type.kind === 'relation' ? written.target : written;
  }

  /** A part that a system made, such as a slab of an `Interior`, has no name of its own. What it is part of stands for it. */
  #reference(entity: Entity): string | null {
    const owner = this.#world.target(entity, PartOf);
    return this.#keys.of(entity) ?? (owner && this.#reference(owner));
  }

  #asset(source: Asset | string, entity: Entity, field: string): unknown {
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

  /** Nothing checks a write to a column, and a save that cannot be opened must not take the place of one that can. */
  #check(entity: Entity, { fields, name }: ComponentType, values: Values): void {
    const faults: Fault[] = [];
    parseFields(fields, values, name, faults);
    if (faults.length === 0) return;
    const message = `The world cannot be saved: ${faults[0].message}`;
    throw new TransomError({ ...faults[0], code: 'unsavable-value', entity: nameOf(this.#world, entity) ?? entity, message });
  }
}
