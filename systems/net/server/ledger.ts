import { AsPlaced, ModelNode } from '../../../components/model.ts';
import { ServerOnly } from '../../../components/net.ts';
import { Crossed } from '../../../components/portal.ts';
import { PartOf, Room } from '../../../components/room.ts';
import { ChildOf, DrawnTransform, GlobalTransform, Transform } from '../../../components/transform.ts';
import type { ComponentType } from '../../../engine/ecs/component.ts';
import { Dormant } from '../../../engine/ecs/dormant.ts';
import { type Entity, NO_ENTITY } from '../../../engine/ecs/entity.ts';
import type { World } from '../../../engine/ecs/world.ts';
import { ownersOf } from '../../levels/placing/referrers.ts';
import { familyOf, roomOf } from '../../transform/hierarchy.ts';
import { sharedTypes } from '../shared-types.ts';
import { type Changes, note, watchChanges } from './change-watch.ts';
import { type Hops, SharedEntity } from './shared-entity.ts';
import { netIdOf } from './wire.ts';

/** The home of what every client has: whatever is in every room or in none, and a model whose nodes are in several. */
export const EVERYWHERE = -1 as Entity;

/** What has happened in one home since the last update. */
export interface Page {
  /** Those that are there now, and have changed or arrived. */
  readonly changed: Set<SharedEntity>;
  /** Those that have gone elsewhere, or been despawned. */
  readonly left: SharedEntity[];
}

/** Files every shared entity under its room, and each update's news likewise. So a client costs only what is in its interest. */
export class Ledger {
  readonly pages = new Map<Entity, Page>();
  readonly #world: World;
  readonly #types: ReadonlySet<ComponentType>;
  readonly #takeChanges: () => Changes;
  readonly #byEntity = new Map<Entity, SharedEntity>();
  readonly #byHome = new Map<Entity, Set<SharedEntity>>();
  readonly #hops = new Map<Entity, Hops>();
  readonly #sprawling = new WeakSet<SharedEntity>();

  constructor(world: World) {
    this.#world = world;
    this.#types = new Set(sharedTypes(world));
    this.#takeChanges = watchChanges(world, [...this.#types, GlobalTransform, DrawnTransform, ServerOnly, AsPlaced]);
  }

  in(home: Entity): Iterable<SharedEntity> {
    return this.#byHome.get(home) ?? [];
  }

  has(shared: SharedEntity): boolean {
    return this.#byEntity.get(shared.entity) === shared;
  }

  /** A system, for after each step. */
  readonly noteCrossings = (world: World): void => {
    for (const { traveler, entry, exit } of world.read(Crossed)) {
      this.#hops.set(traveler, [...(this.#hops.get(traveler) ?? []), [netIdOf(world, entry), netIdOf(world, exit)]]);
    }
  };

  /** Writes the `pages` of the next update. */
  turnPage(): void {
    const changes = this.#takeChanges();
    this.pages.clear();
    for (const [entity, types] of [...changes]) {
      if (!types.has(ServerOnly) && !types.has(ChildOf)) continue;
      for (const member of familyOf(this.#world, entity)) note(changes, member, GlobalTransform);
    }
    for (const [entity, types] of changes) this.#review(entity, types);
    for (const entity of changes.keys()) this.#spreadOwners(entity);
    this.#hops.clear();
  }

  #review(entity: Entity, types: ReadonlySet<ComponentType>): void {
    const known = this.#byEntity.get(entity);
    const isShared = this.#isShared(entity);
    // A node that has been placed again is told of afresh.
    if (known && isShared && known.id === netIdOf(this.#world, entity) && !types.has(AsPlaced)) {
      const written = [...types].filter((type) => this.#types.has(type));
      known.refresh(written, this.#hops.get(entity) ?? []);
      if (known.delta || known.move) this.#page(this.#homeOf(known)).changed.add(known);
      this.#rehouse(known);
      return;
    }
    if (known) this.#evict(known);
    this.#byEntity.delete(entity);
    if (!isShared) return;
    const shared = new SharedEntity(this.#world, entity, this.#types);
    this.#byEntity.set(entity, shared);
    this.#house(shared);
  }

  /** A client finds a node in its model, so it must have that too. */
  #spreadOwners(entity: Entity): void {
    const node = this.#byEntity.get(entity);
    for (const owner of node ? ownersOf(this.#world, entity) : []) {
      const model = this.#byEntity.get(owner);
      if (!model || model.home === node?.home || model.home === EVERYWHERE) continue;
      this.#sprawling.add(model);
      if (!this.pages.get(model.home)?.changed.delete(model)) model.refresh([], []);
      this.#rehouse(model);
    }
  }

  #rehouse(shared: SharedEntity): void {
    if (shared.home === this.#homeOf(shared)) return;
    this.#evict(shared);
    this.#house(shared);
  }

  #house(shared: SharedEntity): void {
    shared.home = this.#homeOf(shared);
    this.#byHome.set(shared.home, (this.#byHome.get(shared.home) ?? new Set()).add(shared));
    this.#page(shared.home).changed.add(shared);
  }

  #evict(shared: SharedEntity): void {
    const neighbours = this.#byHome.get(shared.home);
    neighbours?.delete(shared);
    if (neighbours?.size === 0) this.#byHome.delete(shared.home);
    this.#page(shared.home).left.push(shared);
  }

  #page(home: Entity): Page {
    if (!this.pages.has(home)) this.pages.set(home, { changed: new Set(), left: [] });
    return this.pages.get(home) as Page;
  }

  #homeOf(shared: SharedEntity): Entity {
    const [world, { entity }] = [this.#world, shared];
    const isPlaced = world.has(entity, Transform);
    if (this.#sprawling.has(shared) || (isPlaced && world.columns(DrawnTransform).inEveryRoom[entity])) return EVERYWHERE;
    if (world.has(entity, Room)) return entity;
    return isPlaced ? (roomOf(world, entity) ?? NO_ENTITY) : EVERYWHERE;
  }

  /** Of the parts that systems make, only a model's nodes have a life of their own. A client makes the rest for itself. */
  #isShared(entity: Entity): boolean {
    const world = this.#world;
    if (!world.isAlive(entity) || world.has(entity, Dormant)) return false;
    if (world.has(entity, PartOf) && !(world.has(entity, AsPlaced) && world.get(entity, ModelNode).key !== '')) return false;
    for (let at: Entity | null = entity; at; at = world.target(at, ChildOf)) if (world.has(at, ServerOnly)) return false;
    return true;
  }
}
