import { mat4d } from 'wgpu-matrix';
import { Rig } from '../../components/animation.ts';
import { Unregistered, Unsaved } from '../../components/level.ts';
import { Model, Placement } from '../../components/model.ts';
import { Name } from '../../components/name.ts';
import { PartOf } from '../../components/room.ts';
import { ChildOf, Transform } from '../../components/transform.ts';
import type { ComponentType } from '../../engine/ecs/component.ts';
import type { Entity } from '../../engine/ecs/entity.ts';
import type { World } from '../../engine/ecs/world.ts';
import { MATRIX_LANES } from '../../engine/math/matrix.ts';
import { levelComponents } from '../levels/format.ts';
import { decompose } from '../levels/placing/stand-apart.ts';
import { Pose } from '../transform/pose.ts';
import type { Keys } from './keys.ts';
import { type Components, recollect } from './recollect.ts';
import { isSavedAsPlaced } from './saved-model.ts';
import { warnOnce } from './warn-once.ts';

const SAID_ELSEWHERE: readonly ComponentType[] = [Name, PartOf, Unsaved];

/** Reads from entities the components that a save holds, with what systems remember of them. */
export class SavedComponents {
  readonly #world: World;
  readonly #keys: Keys;
  /** Each with its place in the order of writing. */
  readonly #types: ReadonlyMap<ComponentType, number>;
  readonly #notes: ReadonlyMap<Entity, Components>;

  constructor(world: World, keys: Keys) {
    this.#world = world;
    this.#keys = keys;
    this.#types = new Map([...levelComponents(world), Unregistered].map((type, place) => [type, place]));
    this.#notes = recollect(world);
  }

  of(entity: Entity): Components {
    const world = this.#world;
    const types = world.componentsOf(entity).filter((type) => this.#isSaved(entity, type));
    const components: Components = new Map(types.map((type) => [type, world.get(entity, type)]));
    for (const [type, values] of this.#notes.get(entity) ?? []) components.set(type, values);
    if (components.has(Model)) this.#settleModel(entity, components);
    this.#climbOutOfParts(components);
    for (const [type, { target }] of components) if (type.kind === 'relation' && !this.#isKept(target as Entity)) components.delete(type);
    return this.inOrder(components);
  }

  /** So that the same world is always written the same way. */
  inOrder<Value>(components: ReadonlyMap<ComponentType, Value>): Map<ComponentType, Value> {
    return new Map([...components].sort(([a], [b]) => (this.#types.get(a) as number) - (this.#types.get(b) as number)));
  }

  holds(type: ComponentType): boolean {
    return this.#types.has(type);
  }

  #isSaved(entity: Entity, type: ComponentType): boolean {
    if (this.#types.has(type)) return true;
    if (type.kind === 'derived' || SAID_ELSEWHERE.includes(type)) return false;
    const fix = 'Give it a namespace, as in "mygame:Health", and pass it to app.register.';
    warnOnce(this.#world, entity, {
      code: 'unsaved-component',
      field: type.name,
      message: 'It is not registered, so saves leave it out.',
      fix,
    });
    return false;
  }

  #settleModel(model: Entity, components: Components): void {
    components.delete(Rig);
    if (!isSavedAsPlaced(this.#world, model)) return;
    const { src, scene } = this.#world.get(model, Placement);
    components.set(Model, { ...components.get(Model), src, scene });
  }

  #isKept(entity: Entity): boolean {
    const owner = this.#world.target(entity, PartOf);
    return owner ? this.#isKept(owner) : this.#keys.byEntity.has(entity);
  }

  /** The child of a slab or of a piece, which have no names, is saved as a child of their parent, in the same place. */
  #climbOutOfParts(components: Components): void {
    const part = components.get(ChildOf)?.target as Entity | undefined;
    const parent = part && this.#world.has(part, PartOf) && !this.#keys.of(part) && this.#world.target(part, ChildOf);
    if (!parent) return;
    const { position, rotation, scale } = components.get(Transform) as typeof Transform.defaults;
    const own = new Pose();
    own.position.set(position);
    own.rotation.set(rotation);
    own.scale.set(scale);
    const outer = new Pose().read(this.#world.columns(Transform), part).matrix(new Float64Array(MATRIX_LANES));
    components.set(Transform, decompose(mat4d.multiply(outer, own.matrix(new Float64Array(MATRIX_LANES)))));
    components.set(ChildOf, { target: parent });
  }
}
