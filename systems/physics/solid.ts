import type * as R from '@dimforge/rapier3d-compat';
import { vec3d } from 'wgpu-matrix';
import type { Entity } from '../../engine/ecs/entity.ts';
import type { Similarity } from '../../engine/math/similarity.ts';
import { extentAlong, UNIT_AXES } from './box.ts';
import { type Form, mapForm } from './form.ts';
import type { Part } from './part.ts';
import { xyz, xyzw } from './rapier.ts';
import type { Space } from './space.ts';
import type { Tag } from './tag.ts';

/** How a solid's entity stood when the solid was made. */
interface Origin {
  /** The kinematic body that it belongs to. */
  readonly mover: Entity | null;
  readonly stretch: Float64Array;
  readonly jumps: number;
}

/** A piece of scenery: a collider that is fixed, or that a kinematic body moves and no portal takes. */
export class Solid {
  readonly space: Space;
  readonly origin: Origin;
  /** In the coordinates of `frame`. */
  readonly part: Part;
  /** The entity's rigid pose as the latest step left it, and the part's form there. */
  frame: Similarity;
  form: Form;
  /** Where the coming step takes `frame`, if anywhere. */
  target: Similarity | null = null;
  /** Differs for every pose and motion of every solid, so that what is built from one knows when it is stale. */
  stamp: number;
  readonly #mover: R.RigidBody | undefined;
  readonly #tag: Tag;

  constructor(space: Space, part: Part, frame: Similarity, origin: Origin, stamp: number) {
    const { mover } = origin;
    this.origin = origin;
    this.space = space;
    this.part = part;
    this.frame = frame;
    this.form = mapForm(frame, part.form);
    this.stamp = stamp;
    this.#mover = mover ? space.addBody(space.rapier.RigidBodyType.KinematicPositionBased, frame) : undefined;
    const name = mover && !part.sensor ? mover : part.entity;
    this.#tag = space.add(mover ? part : { ...part, form: this.form }, name, { solid: this }, this.#mover);
  }

  get isKinematic(): boolean {
    return this.#mover !== undefined;
  }

  get name(): Entity {
    return this.#tag.name;
  }

  /** What the coming step does to it, in its room. */
  get motion(): Similarity | undefined {
    return this.target?.times(this.frame.inverse());
  }

  isNear(centre: Float64Array, halfSide: number): boolean {
    const { form } = this;
    if (vec3d.distance(centre, form.pose.position) > vec3d.length(form.half) + 2 * halfSide) return false;
    return UNIT_AXES.every((axis, i) => Math.abs(centre[i] - form.pose.position[i]) <= halfSide + extentAlong(form, axis));
  }

  /** A kinematic solid gets there in the coming step, pushing what is in its way. */
  glideTo(target: Similarity, stamp: number): void {
    this.target = target;
    this.stamp = stamp;
    this.#mover?.setNextKinematicTranslation(xyz(target.position));
    this.#mover?.setNextKinematicRotation(xyzw(target.rotation));
    this.space.revision++;
    this.space.stir();
  }

  arrive(stamp: number): void {
    this.frame = this.target ?? this.frame;
    this.form = mapForm(this.frame, this.part.form);
    this.target = null;
    this.stamp = stamp;
    this.space.revision++;
    this.space.stir();
  }

  remove(): void {
    this.space.remove([this.#tag], this.#mover);
  }
}
