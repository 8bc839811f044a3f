import { vec3d } from 'wgpu-matrix';
import type { Time } from '../../engine/app/time.ts';
import { NO_ENTITY } from '../../engine/ecs/entity.ts';
import { heightAbove, OFFSET, openPlane, planeOf } from '../../engine/math/plane.ts';
import { Similarity } from '../../engine/math/similarity.ts';
import { length3, vector3 } from '../../engine/math/vector.ts';
import { COINCIDENT, ON_PLANE, type Opening, through } from '../portals/opening.ts';

/** One end of a gate, as this frame draws it and as the last one did. */
export class GateEnd {
  readonly opening: Opening;
  readonly pose = new Similarity();
  readonly plane = openPlane();
  readonly poseBefore = new Similarity();
  readonly planeBefore = openPlane();
  room = NO_ENTITY;
  hasMoved = false;
  /** Of a sphere about its centre that holds it throughout the frame. */
  radius = 0;
  #jumps = 0;
  readonly #earlier = vector3();

  constructor(opening: Opening) {
    this.opening = opening;
  }

  follow(knowsLastFrame: boolean): void {
    const { drawn, halfWidth, halfHeight } = this.opening;
    const isSmooth = knowsLastFrame && drawn.room === this.room && drawn.jumps === this.#jumps;
    const before = (isSmooth ? this.pose : drawn.pose).copy(this.poseBefore);
    const now = drawn.pose.copy(this.pose);
    this.room = drawn.room;
    this.#jumps = drawn.jumps;
    planeOf(now, 1, this.plane);
    planeOf(before, 1, this.planeBefore);
    const shift = vec3d.distance(now.position, before.position);
    this.hasMoved = shift > 0 || now.scale !== before.scale || now.rotation.some(this.#hasTurned);
    this.radius = length3(halfWidth, halfHeight, 0) * Math.max(now.scale, before.scale) + shift;
  }

  /** `lag` is a moment: 0 is this frame and 1 the last. */
  faces(point: Float64Array, lag: number): boolean {
    const { plane } = this;
    // Written out: this runs for every particle, and a float that a call returns is garbage unless the call is inlined.
    const height = plane[0] * point[0] + plane[1] * point[1] + plane[2] * point[2] + plane[OFFSET];
    return (this.hasMoved ? height + (heightAbove(this.planeBefore, point) - height) * lag : height) >= -ON_PLANE;
  }

  localPoint(point: Float64Array, lag: number, out: Float64Array): Float64Array {
    this.poseBefore.localPoint(point, this.#earlier);
    return vec3d.lerp(this.pose.localPoint(point, out), this.#earlier, lag, out);
  }

  /** How far the frame has moved a point that is fixed in the aperture. */
  shiftOf(local: Float64Array, out: Float64Array): Float64Array {
    this.poseBefore.point(local, this.#earlier);
    return vec3d.subtract(this.pose.point(local, out), this.#earlier, out);
  }

  /** What leaves an exit does not meet an aperture that stands back to back with it. */
  liesInPlaneOf(other: GateEnd): boolean {
    const isParallel = 1 - Math.abs(vec3d.dot(this.plane, other.plane)) < COINCIDENT ** 2;
    return isParallel && Math.abs(heightAbove(other.plane, this.pose.position)) < COINCIDENT * this.radius;
  }

  readonly #hasTurned = (lane: number, i: number): boolean => lane !== this.poseBefore.rotation[i];
}

/** A way from one aperture to another, worked out once a frame for all the particles that come near it. */
export class Gate {
  readonly entry: GateEnd;
  readonly exit: GateEnd;
  readonly through = new Similarity();
  /** The time since which it has led where it does, from where it is. */
  since = 0;
  frame = -2;

  constructor(entry: Opening, exit: Opening) {
    this.entry = new GateEnd(entry);
    this.exit = new GateEnd(exit);
  }

  follow({ frames, delta }: Time): void {
    const knowsLastFrame = this.frame === frames - 1 && delta > 0;
    this.frame = frames;
    this.entry.follow(knowsLastFrame);
    this.exit.follow(knowsLastFrame);
    through(this.entry.opening, this.exit.opening, 'drawn', this.through);
  }
}
