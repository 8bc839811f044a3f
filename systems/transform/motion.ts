import { quatd, vec3d } from 'wgpu-matrix';
import { InRoom } from '../../components/room.ts';
import { ChildOf, StepMotion, Transform } from '../../components/transform.ts';
import { Time } from '../../engine/app/time.ts';
import { type Entity, NO_ENTITY } from '../../engine/ecs/entity.ts';
import { changed, query } from '../../engine/ecs/query.ts';
import { resource } from '../../engine/ecs/resource.ts';
import type { World } from '../../engine/ecs/world.ts';
import type { Similarity } from '../../engine/math/similarity.ts';
import { empty } from '../../engine/pool.ts';
import { enterRoom } from './hierarchy.ts';
import { Pose, poseColumns } from './pose.ts';

/**
 * Smooths whatever moves in `FixedUpdate`. An entity is drawn at its current pose less the part of its last step
 * that the clock has not reached, so what a system does to it outside the step, such as mouse look, shows at once.
 */
export class StepMotions {
  /** The entities that the latest step moved. Some may have been despawned since. */
  readonly moving: Entity[] = [];
  /** By entity, how far from its place it is drawn. It lets a correction be made at once, and shown little by little. */
  readonly offsets = new Map<Entity, Float64Array>();
  readonly #world: World;
  readonly #poses;
  readonly #motion;
  readonly #from = new Pose();
  readonly #to = new Pose();

  constructor(world: World) {
    this.#world = world;
    this.#poses = poseColumns(world);
    this.#motion = world.columns(StepMotion);
  }

  begin(entity: Entity): void {
    this.#from.read(this.#poses.current, entity).write(this.#poses.from, entity);
    this.#motion.space[entity] = this.#spaceOf(entity);
    this.#motion.hasStart[entity] = 1;
    this.#halt(entity);
  }

  end(entity: Entity): void {
    if (!this.#motion.hasStart[entity] || this.#motion.space[entity] !== this.#spaceOf(entity)) return;
    this.#to.read(this.#poses.current, entity).write(this.#poses.to, entity);
    if (this.#to.equals(this.#from.read(this.#poses.from, entity))) return;
    this.#motion.moved[entity] = 1;
    this.moving.push(entity);
  }

  /** The pose to draw, given how far the clock has got into the next step. */
  drawnPose(entity: Entity, out: Pose): Pose {
    out.read(this.#poses.current, entity);
    const offset = this.offsets.size > 0 && this.offsets.get(entity);
    if (offset) vec3d.add(out.position, offset, out.position);
    if (!this.#motion.moved[entity] || this.#motion.space[entity] !== this.#spaceOf(entity)) return out;
    const from = this.#from.read(this.#poses.from, entity);
    const to = this.#to.read(this.#poses.to, entity);
    const { overstep } = this.#world.resource(Time);
    for (let lane = 0; lane < 3; lane++) {
      out.position[lane] += (from.position[lane] - to.position[lane]) * (1 - overstep);
      out.scale[lane] += (from.scale[lane] - to.scale[lane]) * (1 - overstep);
    }
    if (from.isTurnedLike(to)) return out;
    const lag = quatd.slerp(from.rotation, to.rotation, overstep, from.rotation);
    quatd.multiply(lag, quatd.conjugate(to.rotation, to.rotation), lag);
    quatd.normalize(quatd.multiply(lag, out.rotation, out.rotation), out.rotation);
    return out;
  }

  /** Carries an entity into other coordinates in mid-step. The step's start goes too, so the motion stays unbroken. */
  carry(entity: Entity, room: Entity | null, throughAtStart: Similarity, through: Similarity): void {
    const wasInSpace = this.#motion.space[entity] === this.#spaceOf(entity);
    enterRoom(this.#world, entity, room);
    this.#from.read(this.#poses.from, entity).map(throughAtStart).write(this.#poses.from, entity);
    this.#to.read(this.#poses.current, entity).map(through).write(this.#poses.current, entity);
    if (wasInSpace) this.#motion.space[entity] = room ?? NO_ENTITY;
    this.#motion.jumps[entity]++;
    this.#world.markChanged(entity, Transform);
  }

  /** Forgets how the entity got to where it is. */
  cut(entity: Entity): void {
    this.#motion.hasStart[entity] = 0;
    this.#motion.jumps[entity]++;
    this.#halt(entity);
  }

  #halt(entity: Entity): void {
    if (this.#motion.moved[entity]) this.#world.markChanged(entity, StepMotion);
    this.#motion.moved[entity] = 0;
  }

  #spaceOf(entity: Entity): Entity {
    return this.#world.target(entity, ChildOf) ?? this.#world.target(entity, InRoom) ?? NO_ENTITY;
  }
}

export const Motions = resource('Motions', (world) => new StepMotions(world));

const Placed = query(Transform, changed(Transform, ChildOf, InRoom));
const Moved = query(Transform, changed(Transform));

export function rememberPoses(world: World): void {
  const motions = world.resource(Motions);
  empty(motions.moving);
  for (const entity of world.query(Placed).entities) motions.begin(entity);
  for (const entity of world.removed(ChildOf)) if (world.has(entity, Transform)) motions.begin(entity);
  for (const entity of world.removed(InRoom)) if (world.has(entity, Transform)) motions.begin(entity);
}

export function recordMotion(world: World): void {
  const motions = world.resource(Motions);
  for (const entity of world.query(Moved).entities) motions.end(entity);
}
