import { Mesh } from '../../components/mesh.ts';
import { Model } from '../../components/model.ts';
import { ChildOf } from '../../components/transform.ts';
import { type ComponentType, type ComponentValue, toValue } from '../../engine/ecs/component.ts';
import type { Entity } from '../../engine/ecs/entity.ts';
import { mapLeaves } from '../../engine/ecs/map-leaves.ts';
import { type Fields, isRecord, type Values, type ValuesOf } from '../../engine/ecs/schema.ts';
import type { World } from '../../engine/ecs/world.ts';
import type { Finding } from './findings.ts';
import { claimNode } from './node-of.ts';

/** An entity of a level, read but not yet in any world. Its entity fields hold other drafts. */
export class Draft {
  readonly index: number;
  /** The entity as the file has it. */
  readonly json: Values;
  name: string | undefined;
  id: string | undefined;
  /** With a value for every field. Those that the file gives come first, then those that they require. */
  readonly components = new Map<ComponentType, Values>();
  readonly #faulty: ComponentType[] = [];
  #nodes: Map<string, Draft> | undefined;

  constructor(index: number, json: Values) {
    this.index = index;
    this.json = json;
  }

  /** What references call it. */
  get key(): string | undefined {
    return this.id ?? this.name;
  }

  /** For the middle of a sentence. */
  get label(): string {
    return this.key === undefined ? `entity ${this.index}` : JSON.stringify(this.name ?? this.key);
  }

  /** Whether a `Collider` on it has anything to take its shape from. */
  get hasMeshes(): boolean {
    return this.has(Mesh) || this.has(Model);
  }

  /** Its components may not have been read yet. */
  get isModel(): boolean {
    return this.json[Model.name] !== undefined;
  }

  /** The node of this name inside its model, unless it is known that there is none. */
  node(name: string): Draft | undefined {
    return this.awaitedNode(name);
  }

  awaitedNode(name: string): Draft {
    this.#nodes ??= new Map();
    if (!this.#nodes.has(name)) this.#nodes.set(name, new AwaitedNode(this, name));
    return this.#nodes.get(name) as Draft;
  }

  /** Keeps any fields that it had and `values` leaves out. */
  add(type: ComponentType, values: Values): void {
    this.components.set(type, { ...(this.components.get(type) ?? type.defaults), ...values });
  }

  markFaulty(type: ComponentType): void {
    this.#faulty.push(type);
  }

  /** Adds what the world would, in the same order, so that checks see the entity as it will be. */
  addRequired(types: readonly ComponentType[] = [...this.components.keys()]): void {
    for (const { requires } of types) {
      for (const requirement of requires) {
        const { type, values } = toValue(requirement);
        if (this.has(type)) continue;
        this.components.set(type, values);
        this.addRequired([type]);
      }
    }
  }

  has(type: ComponentType): boolean {
    return this.components.has(type);
  }

  isFaulty(type: ComponentType): boolean {
    return this.#faulty.includes(type);
  }

  /** Nothing for a component with an error, in which defaults stand for what was meant and would set off false alarms. */
  get<F extends Fields>(type: ComponentType<F>): ValuesOf<F> | undefined {
    return this.isFaulty(type) ? undefined : (this.components.get(type) as ValuesOf<F> | undefined);
  }

  /** What a relation, or the named entity field, refers to. */
  target(type: ComponentType, field = 'target'): Draft | undefined {
    const value = this.components.get(type)?.[field];
    return value instanceof Draft ? value : undefined;
  }

  /** Whether the file writes the field, rather than leaving it to its default. */
  gives(type: ComponentType, field: string): boolean {
    const written = this.json[type.name];
    return isRecord(written) && written[field] !== undefined;
  }

  finding(code: string, field: string, message: string, fix: string): Finding {
    return { code, index: this.index, field, message, fix };
  }

  /** `find` gives the entity for one of the level's own drafts. */
  entityIn(_world: World, find: Finder): Entity {
    return find(this);
  }

  bundleIn(world: World, find: Finder): ComponentValue[] {
    const bundle: ComponentValue[] = [];
    this.components.forEach((values, type) => {
      bundle.push({ kind: 'value', type, values: values === type.defaults ? values : resolveIn(world, find, type, values) });
    });
    return bundle;
  }

  /** The level's own entity that it is, or is a node of. */
  get owner(): Draft {
    return this;
  }
}

export type Finder = (draft: Draft) => Entity;

/** Puts entities in place of drafts. */
export function resolveIn(world: World, find: Finder, { fields }: ComponentType, values: Values): Values {
  return mapLeaves(fields, values, '', (value) => (value instanceof Draft ? value.entityIn(world, find) : value));
}

/** A node of a model that has not arrived. It may turn out to have any component, so whatever refers to it is checked when it does. */
class AwaitedNode extends Draft {
  readonly #model: Draft;
  readonly #node: string;

  constructor(model: Draft, node: string) {
    super(-1, {});
    this.name = `${model.key}/${node}`;
    this.#model = model;
    this.#node = node;
  }

  override has(): boolean {
    return true;
  }

  override isFaulty(): boolean {
    return true;
  }

  override target(type: ComponentType): Draft | undefined {
    return type === ChildOf ? this.#model : undefined;
  }

  override get owner(): Draft {
    return this.#model;
  }

  override entityIn(world: World, find: Finder): Entity {
    return claimNode(world, this.#model.entityIn(world, find), this.#node);
  }
}
