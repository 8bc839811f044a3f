import { Camera } from '../../../components/camera.ts';
import { FirstPerson } from '../../../components/first-person.ts';
import { LocalPlayer } from '../../../components/net.ts';
import { InRoom } from '../../../components/room.ts';
import { ChildOf, Transform } from '../../../components/transform.ts';
import { type ComponentType, type ComponentValue, componentValue, type Relation } from '../../../engine/ecs/component.ts';
import type { Entity } from '../../../engine/ecs/entity.ts';
import { mapLeaves, refersToEntity } from '../../../engine/ecs/map-leaves.ts';
import { requireFields, type Values } from '../../../engine/ecs/schema.ts';
import type { World } from '../../../engine/ecs/world.ts';
import { EmbeddedAssets } from '../../levels/embedded-assets.ts';
import { jump, loosen, PLACING } from '../../staging/rewrite.ts';
import type { NetId } from '../protocol.ts';
import type { Replica } from './replica.ts';

/** By component, the fields to write, with net ids, or `null` to remove it. */
export type Writes = ReadonlyMap<ComponentType, Values | null>;

/** A client's replicas, and the writing of the server's values to their entities. */
export class Replicas {
  readonly byId = new Map<NetId, Replica>();
  readonly #world: World;
  readonly #byEntity = new Map<Entity, Replica>();
  /** By id, the replicas that have named it, whether or not it is here. */
  readonly #referrers = new Map<NetId, Set<Replica>>();
  readonly #named = new WeakMap<Replica, Set<NetId>>();
  #assetTable: Record<string, unknown> = {};
  #assets = new EmbeddedAssets(this.#assetTable);

  constructor(world: World) {
    this.#world = world;
  }

  of(entity: Entity): Replica | undefined {
    const replica = this.#byEntity.get(entity);
    return replica?.entity === entity ? replica : undefined;
  }

  entityOf(id: NetId): Entity | null {
    return this.byId.get(id)?.entity ?? null;
  }

  add(replica: Replica): void {
    this.byId.set(replica.id, replica);
    this.#byEntity.set(replica.entity as Entity, replica);
    this.#named.set(replica, new Set());
  }

  delete(replica: Replica): void {
    this.byId.delete(replica.id);
    if (replica.entity && this.of(replica.entity) === replica) this.#byEntity.delete(replica.entity);
    for (const id of this.#named.get(replica) ?? []) {
      if (this.#referrers.get(id)?.delete(replica) && this.#referrers.get(id)?.size === 0) this.#referrers.delete(id);
    }
  }

  takeAssets(assets: Values, isBaseline: boolean): void {
    if (isBaseline) {
      this.#assetTable = {};
      this.#assets = new EmbeddedAssets(this.#assetTable);
    }
    Object.assign(this.#assetTable, assets);
  }

  /** Changes the fields that are given, or with `areWhole` resets the others. */
  write(replica: Replica, changes: Writes, areWhole = false): void {
    const [world, entity] = [this.#world, replica.ready];
    if (!entity || changes.size === 0) return;
    const writes = new Map<ComponentType, Values>();
    const removals: ComponentType[] = [];
    for (const [type, wire] of changes) {
      const base = world.has(entity, type) && !areWhole ? world.get(entity, type) : type.defaults;
      const values = wire && { ...base, ...this.read(replica, type, wire, base), ...this.#localFields(entity, type) };
      if (!values || (type.kind === 'relation' && !values.target)) removals.push(type);
      else if (type.kind !== 'relation' || values.target !== world.target(entity, type as Relation)) writes.set(type, values);
    }
    loosen(world, entity, { writes, removals });
    world.add(
      entity,
      Array.from(writes, ([type, values]): ComponentValue => componentValue(type, values)),
    );
  }

  /** Writes these components again, or else all of them, as the server last had them. */
  rewrite(replica: Replica, types: Iterable<ComponentType> = replica.told.keys()): void {
    const told = [...types].flatMap((type) => (replica.told.has(type) ? [[type, replica.told.get(type) ?? null] as const] : []));
    this.write(replica, new Map(told), !replica.node);
  }

  /** Puts it where the server last had it, with nothing in between. */
  place(replica: Replica): void {
    if (!replica.ready) return;
    if (!replica.node) for (const type of [InRoom, ChildOf]) if (!replica.told.has(type)) replica.told.set(type, null);
    this.rewrite(replica, PLACING);
    jump(this.#world, replica.ready);
  }

  /** Once an entity has come or gone: makes good the fields that name it, so that its going takes no other with it. */
  rewriteReferences(id: NetId, except: ReadonlySet<Replica>): void {
    for (const replica of [...(this.#referrers.get(id) ?? [])]) {
      if (except.has(replica)) continue;
      for (const [type, values] of replica.told) {
        const naming = Object.entries(values ?? {}).filter(([key, value]) => value === id && refersToEntity(type.fields[key]));
        if (naming.length === 0 || (replica.isPredicted && type === InRoom)) continue;
        if (PLACING.includes(type) && replica.told.has(Transform)) this.place(replica);
        else this.write(replica, new Map([[type, Object.fromEntries(naming)]]));
      }
    }
  }

  /** The checked values that wire values stand for. An entity that is out of interest is `null`. */
  read(replica: Replica, type: ComponentType, wire: Values, base: Values): Values {
    const input = mapLeaves(type.fields, wire, type.name, (value, { kind }, field) =>
      kind === 'asset' ? this.#assets.resolve(value, field, []) : this.#refer(replica, value as NetId),
    );
    return requireFields(type.fields, input, type.name, base);
  }

  #refer(replica: Replica, id: NetId): Entity | null {
    this.#named.get(replica)?.add(id);
    this.#referrers.set(id, (this.#referrers.get(id) ?? new Set()).add(replica));
    return this.entityOf(id);
  }

  /** Each client sees through its own avatar alone, and aims that itself. */
  #localFields(entity: Entity, type: ComponentType): Values {
    const world = this.#world;
    const isOwn = world.has(entity, LocalPlayer);
    if (type === Camera) return { active: isOwn && (!world.has(entity, Camera) || world.get(entity, Camera).active) };
    return type === FirstPerson && isOwn && world.has(entity, FirstPerson) ? { pitch: world.get(entity, FirstPerson).pitch } : {};
  }
}
