import { quatd, vec3d } from 'wgpu-matrix';
import { RigidBody } from '../../../components/physics.ts';
import { Crossed } from '../../../components/portal.ts';
import { Transform } from '../../../components/transform.ts';
import { Time } from '../../../engine/app/time.ts';
import { writeVector } from '../../../engine/ecs/column.ts';
import { type Entity, NO_ENTITY } from '../../../engine/ecs/entity.ts';
import type { World } from '../../../engine/ecs/world.ts';
import { rotationBetween } from '../../../engine/math/rotation.ts';
import { vector3 } from '../../../engine/math/vector.ts';
import { endOfRoute, joinRoutes, type Route, reverseRoute, throughRoute } from '../../physics/route.ts';
import { Openings } from '../../portals/openings.ts';
import { familyOf, roomOf } from '../../transform/hierarchy.ts';
import { Pose } from '../../transform/pose.ts';
import { type Placing, unpackMoves } from '../moves.ts';
import type { Update } from '../protocol.ts';
import { CARRIED } from './apply-update.ts';
import type { Replica } from './replica.ts';
import type { Replicas } from './replicas.ts';

/** A puppet on its way to where the server has it. */
interface Chase {
  readonly replica: Replica;
  target: Placing;
  /** From the puppet's room to the target's. */
  route: Route;
  /** Whether it has a move in the update that is being played, and whether it has crossed since it was last at rest. */
  isAimed: boolean;
  hasCrossed: boolean;
  /** Updates that have ended with it still on the wrong side of an aperture. */
  lateness: number;
  /** Where this step found it. */
  readonly start: Pose;
}

/** It may reach a plane at the very end of one update, and cross in the next. Any later, and it has missed the aperture. */
const MOST_LATENESS = 1;

/**
 * Moves what the server moves, a step at a time. A target beyond a portal is taken back through it, so the puppet walks straight into the
 * aperture, and the portal systems cross it, slice it and smooth it as they would anything else.
 */
export class Puppets {
  readonly #world: World;
  readonly #replicas: Replicas;
  readonly #chases = new Map<Entity, Chase>();
  readonly #pose = new Pose();
  readonly #target = new Pose();

  constructor(world: World, replicas: Replicas) {
    this.#world = world;
    this.#replicas = replicas;
  }

  readonly isCrossing = (traveler: Entity): boolean => {
    const chase = this.#chases.get(traveler);
    return chase !== undefined && (chase.hasCrossed || chase.route.length > 0);
  };

  beginStep(): void {
    for (const [entity, { replica, start }] of this.#chases) {
      if (replica.entity && this.#replicas.of(entity) === replica && !replica.isPredicted)
        start.read(this.#world.columns(Transform), entity);
      else this.#chases.delete(entity);
    }
  }

  /** Sets off for the poses of the next update. */
  aim({ moves, entities }: Update): void {
    const paths = new Map(entities.map(({ id, hops }) => [id, hops]));
    const entityOf = (id: number): Entity => this.#replicas.entityOf(id) ?? NO_ENTITY;
    for (const [id, target] of unpackMoves(moves)) {
      const replica = this.#replicas.byId.get(id);
      const entity = replica?.ready;
      if (!replica || !entity || replica.isPredicted || !this.#world.has(entity, Transform)) continue;
      const chase = this.#chases.get(entity) ?? this.#begin(replica, entity, target);
      const hops = (paths.get(id) ?? []).map(([entry, exit]) => ({ entry: entityOf(entry), exit: entityOf(exit) }));
      Object.assign(chase, { target, route: joinRoutes(chase.route, hops), isAimed: true });
    }
  }

  /** Goes this share of the rest of the way. One whose route this client lacks waits, and is put there when the update is played. */
  move(share: number): void {
    const columns = this.#world.columns(Transform);
    for (const [entity, chase] of this.#chases) {
      const target = chase.isAimed && chase.replica.entity && this.#targetOf(entity, chase);
      if (!target) continue;
      const pose = this.#pose.read(columns, entity);
      vec3d.lerp(pose.position, target.position, share, pose.position);
      vec3d.lerp(pose.scale, target.scale, share, pose.scale);
      quatd.normalize(quatd.slerp(pose.rotation, target.rotation, share, pose.rotation), pose.rotation);
      pose.write(columns, entity);
      this.#world.markChanged(entity, Transform);
    }
  }

  /** Call it once the update has been applied, with the replicas that it made jump. */
  arrive(jumped: readonly Replica[]): void {
    for (const { entity } of jumped) if (entity && this.#chases.has(entity)) this.#end(entity, true);
    for (const [entity, chase] of this.#chases) {
      if (!chase.replica.entity || this.#replicas.of(entity) !== chase.replica) this.#chases.delete(entity);
      else if (chase.route.length === 0) this.#carryOn(entity, chase);
      else if (++chase.lateness > MOST_LATENESS || !this.#targetOf(entity, chase)) this.#end(entity, true);
      chase.isAimed = false;
    }
  }

  /** A body's velocity is how it has just been moved. */
  endStep(): void {
    const { delta } = this.#world.resource(Time);
    const { velocity, angularVelocity } = this.#world.columns(RigidBody);
    for (const [entity, { start }] of this.#chases) {
      if (!this.#world.has(entity, RigidBody)) continue;
      const pose = this.#pose.read(this.#world.columns(Transform), entity);
      writeVector(velocity, entity, vec3d.divScalar(vec3d.subtract(pose.position, start.position), delta));
      writeVector(angularVelocity, entity, vec3d.divScalar(rotationBetween(start.rotation, pose.rotation, vector3()), delta));
    }
  }

  /** A system, for after the crossing pass. */
  readonly followCrossings = (world: World): void => {
    for (const crossed of world.read(Crossed)) {
      const chase = this.#chases.get(crossed.traveler);
      if (chase) Object.assign(chase, { route: joinRoutes(reverseRoute([crossed]), chase.route), hasCrossed: true, lateness: 0 });
    }
  };

  #begin(replica: Replica, entity: Entity, target: Placing): Chase {
    const start = new Pose().read(this.#world.columns(Transform), entity);
    const chase = { replica, target, route: [], isAimed: true, hasCrossed: false, lateness: 0, start };
    this.#chases.set(entity, chase);
    return chase;
  }

  #carryOn(entity: Entity, chase: Chase): void {
    if (!chase.isAimed) this.#end(entity, false);
    else if (chase.hasCrossed) this.#catchUp(entity);
    chase.hasCrossed = false;
  }

  #end(entity: Entity, mustJump: boolean): void {
    const { replica } = this.#chases.get(entity) as Chase;
    if (mustJump) this.#replicas.place(replica);
    if (mustJump || this.isCrossing(entity)) this.#catchUp(entity);
    this.#chases.delete(entity);
    if (this.#world.has(entity, RigidBody)) this.#world.set(entity, RigidBody, { velocity: [0, 0, 0], angularVelocity: [0, 0, 0] });
  }

  /** Writes what was withheld while it was crossing. */
  #catchUp(traveler: Entity): void {
    for (const member of familyOf(this.#world, traveler)) {
      const replica = this.#replicas.of(member);
      if (replica) this.#replicas.rewrite(replica, CARRIED);
    }
  }

  /** In the puppet's own room. */
  #targetOf(entity: Entity, { target, route }: Chase): Pose | undefined {
    const [openings, pose] = [this.#world.resource(Openings), this.#target];
    pose.position.set(target.position);
    pose.rotation.set(target.rotation);
    pose.scale.set(target.scale);
    if (route.length === 0) return pose;
    const isWhole = endOfRoute(openings, roomOf(this.#world, entity) ?? NO_ENTITY, route) !== undefined;
    return isWhole ? pose.map(throughRoute(openings, route, 'simulated').inverse()) : undefined;
  }
}
