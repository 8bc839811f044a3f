import { mat4d } from 'wgpu-matrix';
import { InRoom, Room } from '../../components/room.ts';
import { ChildOf, type GlobalTransform, StepMotion, Transform } from '../../components/transform.ts';
import { readVector, writeVector } from '../../engine/ecs/column.ts';
import type { ComponentType } from '../../engine/ecs/component.ts';
import { type Entity, NO_ENTITY } from '../../engine/ecs/entity.ts';
import { added, changed, query } from '../../engine/ecs/query.ts';
import type { World } from '../../engine/ecs/world.ts';
import { MATRIX_LANES } from '../../engine/math/matrix.ts';
import { empty } from '../../engine/pool.ts';
import { familyOf, roomOf } from './hierarchy.ts';
import { Pose } from './pose.ts';

const Placed = query(changed(Transform, ChildOf, InRoom));
const NewRooms = query(added(Room));
const PLACING = [Transform, ChildOf, InRoom, Room];

/** Keeps a matrix into the room's coordinates for every entity, and touches only the families in which something changed. */
export abstract class Propagation {
  protected readonly world: World;
  readonly #target: ComponentType;
  readonly #columns;
  readonly #parents;
  readonly #ownJumps;
  readonly #stale: Entity[] = [];
  readonly #isStale: Uint8Array;
  readonly #family: Entity[] = [];
  readonly #pose = new Pose();
  readonly #matrix = mat4d.identity();
  readonly #parentMatrix = mat4d.identity();

  constructor(world: World, target: ComponentType<typeof GlobalTransform.fields>) {
    this.world = world;
    this.#target = target;
    this.#columns = world.columns(target);
    this.#parents = world.columns(ChildOf).target;
    this.#ownJumps = world.columns(StepMotion).jumps;
    this.#isStale = new Uint8Array(world.maxEntities + 1);
  }

  protected abstract localPose(entity: Entity, out: Pose): Pose;

  /** Passes down whatever else a child inherits. `parent` is `NO_ENTITY` for a root. */
  protected inherit(_entity: Entity, _parent: Entity): void {}

  protected roomOfRoot(root: Entity): Entity {
    return roomOf(this.world, root) ?? NO_ENTITY;
  }

  invalidate(entity: Entity): void {
    if (this.#isStale[entity] || !this.world.isAlive(entity)) return;
    this.#isStale[entity] = 1;
    this.#stale.push(entity);
  }

  /** Invalidates what has been moved, reparented or put in another room since the running system last ran. */
  invalidateChanges(): void {
    for (const entity of this.world.query(Placed).entities) this.invalidate(entity);
    for (const entity of this.world.query(NewRooms).entities) this.invalidate(entity);
    for (const type of PLACING) for (const entity of this.world.removed(type)) this.invalidate(entity);
  }

  update(): void {
    for (const entity of this.#stale) if (!this.#hasStaleAncestor(entity)) this.updateFamily(entity);
    for (const entity of this.#stale) this.#isStale[entity] = 0;
    empty(this.#stale);
  }

  updateFamily(head: Entity): void {
    if (this.world.sources(head, ChildOf).size === 0) this.#place(head);
    else for (const entity of familyOf(this.world, head, this.#family)) this.#place(entity);
  }

  #hasStaleAncestor(entity: Entity): boolean {
    for (let above = this.#parents[entity]; above !== NO_ENTITY; above = this.#parents[above]) if (this.#isStale[above]) return true;
    return false;
  }

  #place(entity: Entity): void {
    if (!this.world.has(entity, Transform)) return;
    const { matrix, room, jumps } = this.#columns;
    const above = this.#parents[entity];
    // A parent with no Transform, such as a bare room, lends only its room.
    const parent = above !== NO_ENTITY && this.world.has(above, Transform) ? above : NO_ENTITY;
    const pose = this.localPose(entity, this.#pose);
    if (parent)
      writeVector(matrix, entity, mat4d.multiply(readVector(matrix, parent, this.#parentMatrix), pose.matrix(this.#matrix), this.#matrix));
    else pose.matrix(matrix, entity * MATRIX_LANES);
    room[entity] = parent ? room[parent] : this.roomOfRoot(entity);
    jumps[entity] = jumps[parent] + this.#ownJumps[entity];
    this.inherit(entity, parent);
    this.world.markChanged(entity, this.#target);
  }
}
