import { Animator, Bone, Morph, Rig } from '../../../components/animation.ts';
import { Sound } from '../../../components/audio.ts';
import { AsPlaced, Model, ModelNode } from '../../../components/model.ts';
import { RigidBody } from '../../../components/physics.ts';
import { InRoom, PartOf } from '../../../components/room.ts';
import { ChildOf, StepMotion, Transform } from '../../../components/transform.ts';
import type { ComponentType } from '../../../engine/ecs/component.ts';
import { differences } from '../../../engine/ecs/differences.ts';
import type { Entity } from '../../../engine/ecs/entity.ts';
import type { Values } from '../../../engine/ecs/schema.ts';
import type { World } from '../../../engine/ecs/world.ts';
import { Playbacks } from '../../animation/play-clips.ts';
import { MADE_BY_PLACING } from '../../levels/placing/referrers.ts';
import { spoil } from '../../saves/node-changes.ts';
import { type Placing, packMove } from '../moves.ts';
import type { EntityNews, NetId } from '../protocol.ts';
import { netIdOf, type Parcel, withNetIds, wrap } from './wire.ts';

export type Hops = NonNullable<EntityNews['hops']>;

/** Seconds. A clock that has gone forward by less between two updates has only run, as it does on the client too. */
const LONGEST_TICK = 0.5;

/** One entity as clients have last been told of it. */
export class SharedEntity {
  readonly id: NetId;
  readonly entity: Entity;
  /** A client has it while this is in its interest. */
  home = 0 as Entity;
  /** The latest update's news of it, for the clients that have it already. */
  delta: Parcel | undefined;
  move: Uint8Array | undefined;
  readonly #world: World;
  readonly #told = new Map<ComponentType, Values>();
  /** Of a node: what a client's copy is sure to have, whatever it has been told before. */
  readonly #placed: Map<ComponentType, Values> | undefined;
  #jumps: number;
  #whole: Parcel | undefined;

  constructor(world: World, entity: Entity, types: ReadonlySet<ComponentType>) {
    this.#world = world;
    this.entity = entity;
    this.id = netIdOf(world, entity);
    this.#jumps = world.columns(StepMotion).jumps[entity];
    this.#placed = world.has(entity, AsPlaced) ? this.#readPlaced(types) : undefined;
    for (const type of world.componentsOf(entity)) if (types.has(type) && this.#isShared(type)) this.#told.set(type, this.#read(type));
    if (world.has(entity, Bone) && !this.#placed) for (const [type, values] of restOf(world, entity)) this.#told.set(type, values);
  }

  /** For a client that does not have it. */
  get whole(): Parcel {
    const world = this.#world;
    if (this.#whole) return this.#whole;
    const components = new Map<ComponentType, Values | null>(Array.from(this.#placed?.keys() ?? [], (type) => [type, null]));
    for (const [type, values] of this.#told) {
      const differing = differences(type.fields, this.#placed?.get(type) ?? type.defaults, values);
      if (this.#placed?.has(type) && Object.keys(differing).length === 0) components.delete(type);
      else components.set(type, differing);
    }
    const node = this.#placed && ([netIdOf(world, world.target(this.entity, PartOf)), world.get(this.entity, ModelNode).key] as const);
    this.#whole = wrap(world, this.entity, components, { id: this.id, isWhole: true, ...(node && { node }) });
    return this.#whole;
  }

  /** Works out `delta` and `move`, given the shared components that may have changed and the links that it has passed. */
  refresh(types: Iterable<ComponentType>, hops: Hops): void {
    const changes = new Map<ComponentType, Values | null>();
    for (const type of types) if (this.#isShared(type)) this.#compare(type, changes);
    const pose = this.#told.get(Transform);
    const hasJumped = this.#hasJumped(changes, hops);
    const hasMoved = pose && !hasJumped && (changes.delete(Transform) || hops.length > 0);
    if (pose && hasJumped) changes.set(Transform, pose);
    this.move = hasMoved ? packMove(this.id, pose as Placing) : undefined;
    const path = hasMoved && hops.length > 0 ? { hops } : undefined;
    this.delta = changes.size > 0 || path ? wrap(this.#world, this.entity, changes, { id: this.id, ...path }) : undefined;
    this.#whole = undefined;
  }

  #compare(type: ComponentType, changes: Map<ComponentType, Values | null>): void {
    const former = this.#told.get(type);
    if (!this.#world.has(this.entity, type)) {
      if (this.#told.delete(type)) changes.set(type, null);
      return;
    }
    const values = this.#read(type);
    const differing = differences(type.fields, former ?? type.defaults, values);
    if (former && hasOnlyRun(type, former, values)) delete differing.time;
    this.#told.set(type, values);
    if (former && Object.keys(differing).length === 0) return;
    changes.set(type, differing);
    this.#placed?.set(type, spoil(this.#placed.get(type) ?? type.defaults, differing));
  }

  /** Crossing a link counts as a jump to the transform systems, so any more than those were real ones. */
  #hasJumped(changes: ReadonlyMap<ComponentType, unknown>, hops: Hops): boolean {
    const jumps = this.#world.columns(StepMotion).jumps[this.entity];
    const hasJumped = jumps !== this.#jumps + hops.length || changes.has(ChildOf) || (changes.has(InRoom) && hops.length === 0);
    this.#jumps = jumps;
    return hasJumped;
  }

  /** A client works out a body's velocity from its moves. */
  #read(type: ComponentType): Values {
    const values = withNetIds(this.#world, type, this.#world.get(this.entity, type));
    return type === RigidBody ? { ...values, velocity: type.defaults.velocity, angularVelocity: type.defaults.angularVelocity } : values;
  }

  /** A client places its own models, and poses their bones by its own animation. */
  #isShared(type: ComponentType): boolean {
    const has = (other: ComponentType): boolean => this.#world.has(this.entity, other);
    if (type === Transform || type === Morph) return !has(Bone);
    return !(MADE_BY_PLACING.includes(type) && (has(ModelNode) || (type === Rig && has(Model))));
  }

  /** What the level amended is not in the file, and where a node stands depends on more than the file. */
  #readPlaced(types: ReadonlySet<ComponentType>): Map<ComponentType, Values> {
    const { components, amended } = this.#world.get(this.entity, AsPlaced);
    const placing: readonly ComponentType[] = [InRoom, ChildOf];
    const placed = new Map<ComponentType, Values>();
    for (const type of [...components.keys(), ...(amended?.keys() ?? []), ...placing]) {
      if (!types.has(type) || !this.#isShared(type)) continue;
      const values = withNetIds(this.#world, type, components.get(type) ?? type.defaults);
      const isUnsure = placing.includes(type) || (type === Transform && !components.has(ChildOf));
      placed.set(type, spoil(values, isUnsure ? values : amended?.get(type)));
    }
    return placed;
  }
}

/** A bone that is not a model's has no file to give a client its pose at rest. */
function restOf(world: World, bone: Entity): Map<ComponentType, Values> {
  const posed: readonly ComponentType[] = [Transform, Morph];
  const rest = new Map(posed.filter((type) => world.has(bone, type)).map((type): [ComponentType, Values] => [type, world.get(bone, type)]));
  const playback = world.resource(Playbacks).byRig.get(world.get(bone, Bone).rig as Entity);
  playback?.mixer.noteRest((entity, type, values) => {
    if (entity === bone) rest.set(type, { ...rest.get(type), ...values });
  });
  return rest;
}

function hasOnlyRun(type: ComponentType, former: Values, values: Values): boolean {
  const gone = (values.time as number) - (former.time as number);
  return (type === Animator || type === Sound) && gone > 0 && gone < LONGEST_TICK;
}
