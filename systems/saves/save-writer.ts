import { Unread } from '../../components/level.ts';
import { Model } from '../../components/model.ts';
import { differences } from '../../engine/ecs/differences.ts';
import type { Entity } from '../../engine/ecs/entity.ts';
import type { Values } from '../../engine/ecs/schema.ts';
import type { World } from '../../engine/ecs/world.ts';
import { levelResources } from '../levels/level-resources.ts';
import type { Keys } from './keys.ts';
import { type ChangedNode, changedNodes } from './node-changes.ts';
import { SavedComponents } from './saved-components.ts';
import { Scribe } from './scribe.ts';

/** Writes the parts of a save, of the world as it is at one moment. */
export class SaveWriter {
  readonly #world: World;
  readonly #keys: Keys;
  readonly #saved: SavedComponents;
  readonly #scribe: Scribe;

  constructor(world: World, keys: Keys, base = '') {
    this.#world = world;
    this.#keys = keys;
    this.#saved = new SavedComponents(world, keys);
    this.#scribe = new Scribe(world, keys, base);
  }

  entity(entity: Entity): Values {
    const json: Record<string, unknown> = this.#keys.heading(entity);
    for (const [type, values] of this.#saved.of(entity))
      this.#scribe.write(json, entity, type, differences(type.fields, type.defaults, values));
    return json;
  }

  /** The entries of `nodes` for an entity's model, if it has one. */
  nodes(model: Entity): [string, Values | null][] {
    const changed = this.#world.has(model, Model) ? changedNodes(this.#world, model, this.#saved) : [];
    return changed.map((node) => [`${this.#keys.of(model)}/${node.path}`, this.#node(node)]);
  }

  resources(): Values {
    const known = levelResources(this.#world).map((type) => [type.name, type.read(this.#world)]);
    return Object.fromEntries([...this.#world.resource(Unread).resources, ...known]);
  }

  /** Those that the entities and nodes so far have named. */
  assets(): Values {
    return { ...Object.fromEntries(this.#world.resource(Unread).assets), ...this.#scribe.assets };
  }

  #node({ entity, changes }: ChangedNode): Values | null {
    const json: Record<string, unknown> = {};
    for (const [type, values] of changes ?? []) {
      if (values) this.#scribe.write(json, entity, type, values);
      else json[type.name] = null;
    }
    return changes && json;
  }
}
