import type * as R from '@dimforge/rapier3d-compat';
import type { Entity } from '../../engine/ecs/entity.ts';
import { resource } from '../../engine/ecs/resource.ts';
import type { World } from '../../engine/ecs/world.ts';
import type { Similarity } from '../../engine/math/similarity.ts';
import { type ContactLedger, Contacts } from './contacts.ts';
import type { Copy } from './copy.ts';
import { mayCollide, maySense } from './filters.ts';
import { rapierShape } from './form.ts';
import { ORDINARY_GROUPS, stitchedGroups } from './groups.ts';
import { MotionPort } from './motion-port.ts';
import type { Part } from './part.ts';
import { AT_REST, Rapier, type RapierModule, xyz, xyzw } from './rapier.ts';
import { RayPort } from './ray-port.ts';
import { Roll } from './roll.ts';
import type { Owner, Tag } from './tag.ts';

interface Removal {
  readonly tags: readonly Tag[];
  readonly parent: R.RigidBody | undefined;
}

/** One room's Rapier world. Gravity is a force on each body, since each may have its own. */
export class Space {
  readonly room: Entity;
  readonly rapier: RapierModule;
  readonly physics: R.World;
  readonly copies = new Set<Copy>();
  /** Those of them whose bodies are engaged. */
  readonly engaged = new Set<Copy>();
  /** Added or moved since the last step. Rapier's own queries do not see them where they are until the next. */
  readonly fresh = new Set<Tag>();
  /** Every collider but the stitched ones. */
  readonly common = new Set<Tag>();
  readonly roll = new Roll();
  readonly motions: MotionPort;
  readonly rays: RayPort;
  /** Goes up whenever a solid comes, goes or moves. */
  revision = 0;
  readonly #restless: Set<Space>;
  readonly #tags = new Map<R.ColliderHandle, Tag>();
  /** Added since the last step, and so unknown to Rapier's broad phase. */
  readonly #unstepped = new Set<Tag>();
  readonly #leaving: Removal[] = [];
  readonly #contacts: ContactLedger;
  readonly #events: R.EventQueue;
  readonly #hooks: R.PhysicsHooks;

  constructor(world: World, room: Entity, restless: Set<Space>) {
    this.room = room;
    this.rapier = world.resource(Rapier);
    this.physics = new this.rapier.World(AT_REST);
    this.motions = new MotionPort(this.rapier, this.physics);
    this.rays = new RayPort(this.rapier, this.physics);
    this.#restless = restless;
    this.#contacts = world.resource(Contacts);
    this.#events = new this.rapier.EventQueue(true);
    const tag = (handle: R.ColliderHandle): Tag => this.#tags.get(handle) as Tag;
    this.#hooks = {
      filterContactPair: (a, b) => (mayCollide(tag(a), tag(b)) ? this.rapier.SolverFlags.COMPUTE_IMPULSE : null),
      filterIntersectionPair: (a, b) => maySense(tag(a), tag(b)),
    };
  }

  get isEmpty(): boolean {
    return this.physics.colliders.len() + this.physics.bodies.len() === 0;
  }

  /** Has it run in the next step. */
  stir(): void {
    this.#restless.add(this);
  }

  /** There is none for a collider that has been removed, which Rapier's queries may find until the next step. */
  tagOf(handle: R.ColliderHandle): Tag | undefined {
    return this.#tags.get(handle);
  }

  addBody(type: R.RigidBodyType, { position, rotation }: Similarity): R.RigidBody {
    this.stir();
    const description = new this.rapier.RigidBodyDesc(type).setTranslation(position[0], position[1], position[2]);
    return this.physics.createRigidBody(description.setRotation(xyzw(rotation)));
  }

  /** The part's form is in the coordinates of `parent` or, with none, of the room. */
  add(part: Part, name: Entity, owner: Owner, parent?: R.RigidBody): Tag {
    const { ActiveCollisionTypes, ActiveEvents, ActiveHooks, CoefficientCombineRule, ColliderDesc } = this.rapier;
    const { position, rotation } = part.form.pose;
    const shape = part.built?.shape ?? rapierShape(this.rapier, part.form, !parent?.isDynamic());
    if (part.built) part.built.shape = undefined;
    const description = new ColliderDesc(shape)
      .setTranslation(position[0], position[1], position[2])
      .setRotation(xyzw(rotation))
      .setSensor(part.sensor)
      .setFriction(part.friction)
      .setFrictionCombineRule(part.isSlippery ? CoefficientCombineRule.Min : CoefficientCombineRule.Average)
      .setRestitution(part.restitution)
      .setDensity(part.sensor ? 0 : part.density)
      .setCollisionGroups(owner.privateTo ? stitchedGroups(owner.privateTo.body.build.entity) : ORDINARY_GROUPS)
      .setActiveHooks(owner.privateTo ? ActiveHooks.FILTER_CONTACT_PAIRS : ActiveHooks.NONE)
      .setActiveCollisionTypes(part.sensor ? ActiveCollisionTypes.ALL : ActiveCollisionTypes.DEFAULT)
      .setActiveEvents(ActiveEvents.COLLISION_EVENTS);
    const collider = this.physics.createCollider(description, parent);
    const { solid, copy, privateTo } = owner;
    const tag: Tag = { collider, part, name, solid, copy, privateTo, touching: new Set() };
    this.#tags.set(collider.handle, tag);
    this.#unstepped.add(tag);
    if (!privateTo) this.common.add(tag);
    this.moved(tag);
    return tag;
  }

  /**
   * If a new collider takes the slot of a removed one before a step has passed, Rapier's broad phase keeps the old one's pairs for good.
   * So what it knows of is taken out only as the next step begins.
   */
  remove(tags: readonly Tag[], parent?: R.RigidBody): void {
    for (const tag of tags) {
      for (const other of tag.touching) {
        other.copy?.rigid.wakeUp();
        this.#contacts.part(tag, other);
      }
      this.#tags.delete(tag.collider.handle);
      this.fresh.delete(tag);
      this.common.delete(tag);
      if (tag.solid) this.revision++;
    }
    if (tags.every((tag) => this.#unstepped.has(tag))) this.#takeOut({ tags, parent });
    else this.#leaving.push({ tags, parent });
    this.stir();
  }

  moved(tag: Tag): void {
    if (!tag.privateTo) this.fresh.add(tag);
    if (tag.solid) this.revision++;
    this.stir();
  }

  /** The colliders, stitched ones apart, whose bounds may meet a cube. They come in an order that does not depend on history. */
  near(centre: Float64Array, halfSide: number): Tag[] {
    const found = new Set<Tag>();
    this.physics.collidersWithAabbIntersectingAabb(xyz(centre), xyz([halfSide, halfSide, halfSide]), (collider) => {
      const tag = collider && this.#tags.get(collider.handle);
      if (tag && !tag.privateTo && !this.fresh.has(tag)) found.add(tag);
      return true;
    });
    for (const tag of this.fresh) if ((tag.copy ?? tag.solid)?.isNear(centre, halfSide)) found.add(tag);
    return [...found].sort((a, b) => a.part.entity - b.part.entity);
  }

  /** Call before asking a collider where it is, or what it meets. */
  placeColliders(): void {
    if (this.fresh.size > 0) this.physics.propagateModifiedBodyPositionsToColliders();
  }

  step(seconds: number): void {
    for (const removal of this.#leaving) this.#takeOut(removal);
    this.#leaving.length = 0;
    if (this.#unstepped.size > 0) this.#unstepped.clear();
    this.physics.timestep = seconds;
    this.#solve();
    for (const { solid } of this.fresh) if (solid) this.revision++;
    if (this.fresh.size > 0) this.fresh.clear();
    this.#events.drainCollisionEvents((first, second, started) => {
      const a = this.#tags.get(first);
      const b = this.#tags.get(second);
      if (a && b && started) this.#contacts.touch(a, b);
      else if (a && b) this.#contacts.part(a, b);
    });
  }

  free(): void {
    this.motions.free();
    this.rays.free();
    this.#events.free();
    this.physics.free();
  }

  /** This is `World.step`, less its walks over every body, collider and joint in search of any that a torn soft body has made. */
  #solve(): void {
    const { gravity, integrationParameters, islands, broadPhase, narrowPhase, bodies, colliders, softBodies } = this.physics;
    const { impulseJoints, multibodyJoints, ccdSolver, physicsPipeline } = this.physics;
    physicsPipeline.step(
      gravity,
      integrationParameters,
      islands,
      broadPhase,
      narrowPhase,
      bodies,
      colliders,
      softBodies,
      impulseJoints,
      multibodyJoints,
      ccdSolver,
      this.#events,
      this.#hooks,
    );
  }

  #takeOut({ tags, parent }: Removal): void {
    for (const tag of tags) {
      this.#unstepped.delete(tag);
      this.physics.removeCollider(tag.collider, false);
    }
    if (parent) this.physics.removeRigidBody(parent);
  }
}

/** A space for each room that has anything solid in it. */
export class SpaceIndex {
  readonly byRoom = new Map<Entity, Space>();
  /** Those that the next step must run. The rest cost nothing. */
  readonly restless = new Set<Space>();
  readonly #world: World;

  constructor(world: World) {
    this.#world = world;
  }

  of(room: Entity): Space {
    const space = this.byRoom.get(room) ?? new Space(this.#world, room, this.restless);
    this.byRoom.set(room, space);
    return space;
  }

  free(space: Space): void {
    this.byRoom.delete(space.room);
    this.restless.delete(space);
    space.free();
  }
}

export const Spaces = resource('Spaces', (world) => new SpaceIndex(world));
