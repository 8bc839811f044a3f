import { Unregistered } from '../../components/level.ts';
import { PartOf } from '../../components/room.ts';
import type { Asset } from '../../engine/assets/asset.ts';
import type { ComponentType } from '../../engine/ecs/component.ts';
import type { Entity } from '../../engine/ecs/entity.ts';
import { mapLeaves } from '../../engine/ecs/map-leaves.ts';
import { parseFields, type Values } from '../../engine/ecs/schema.ts';
import type { World } from '../../engine/ecs/world.ts';
import { type Fault, TransomError } from '../../engine/error.ts';
import { nameOf } from '../levels/node-of.ts';
import { AssetWriter } from './asset-writer.ts';
import type { Keys } from './keys.ts';

/** Writes components as a level has them: names in place of entities, and paths or ids in place of assets. */
export class Scribe {
  readonly #world: World;
  readonly #keys: Keys;
  readonly #assetWriter: AssetWriter;

  constructor(world: World, keys: Keys, base: string) {
    this.#world = world;
    this.#keys = keys;
    this.#assetWriter = new AssetWriter(world, base);
  }

  /** Those that have been named so far, by id. */
  get assets(): Values {
    return this.#assetWriter.assets;
  }

  /** Adds these fields of a component to an entity's JSON. */
  write(json: Record<string, unknown>, entity: Entity, type: ComponentType, values: Values): void {
    if (type === Unregistered) {
      for (const kept of values.components as typeof Unregistered.defaults.components) json[kept.name] ??= JSON.parse(kept.json);
      return;
    }
    this.#check(entity, type, values);
    const written = mapLeaves(type.fields, values, type.name, (value, { kind }, field) =>
      kind === 'asset' ? this.#assetWriter.write(value as Asset | string, entity, field) : this.#reference(value as Entity),
    );
    json[type.name] = type.kind === 'relation' ? written.target : written;
  }

  /** A part that a system made, such as a slab of an `Interior`, has no name of its own. What it is part of stands for it. */
  #reference(entity: Entity): string | null {
    const owner = this.#world.target(entity, PartOf);
    return this.#keys.of(entity) ?? (owner && this.#reference(owner));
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
