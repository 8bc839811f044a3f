import { vec3d } from 'wgpu-matrix';
import { Footing, Holding } from '../../../../components/character.ts';
import { FirstPerson } from '../../../../components/first-person.ts';
import { StepMotion } from '../../../../components/transform.ts';
import { Time, Timing } from '../../../../engine/app/time.ts';
import { readVector } from '../../../../engine/ecs/column.ts';
import type { Entity } from '../../../../engine/ecs/entity.ts';
import type { World } from '../../../../engine/ecs/world.ts';
import { rotate } from '../../../../engine/math/rotation.ts';
import { identityRotation, vector3 } from '../../../../engine/math/vector.ts';
import { scaleOf } from '../../../characters/holds.ts';

/** The share of a change that is taken up each second. Another player's pitch and footing come only with each update. */
const RATE = 14;

/** What an avatar is doing, eased, in its own axes and metres. So a crossing, whatever it turns or scales, changes none of it. */
export class Bearing {
  /** Metres a second. */
  right = 0;
  ahead = 0;
  /** Radians by which it looks up. */
  pitch = 0;
  /** From 0 to 1. */
  airborne = 0;
  holding = 0;
  readonly #from = vector3();
  readonly #velocity = vector3();
  readonly #rotation = identityRotation();

  get speed(): number {
    return Math.hypot(this.right, this.ahead);
  }

  /** -1 while it goes backwards, and otherwise 1. A little slack keeps a sidestep from flickering between the two. */
  get sense(): number {
    return this.ahead < -0.2 * this.speed ? -1 : 1;
  }

  /** Call it once a frame. */
  follow(world: World, avatar: Entity): void {
    const share = 1 - Math.exp(-RATE * world.resource(Time).delta);
    const velocity = this.#velocityOf(world, avatar);
    const isAirborne = world.has(avatar, Footing) && !world.columns(Footing).isGrounded[avatar];
    this.right += share * (velocity[0] - this.right);
    this.ahead += share * (-velocity[2] - this.ahead);
    this.pitch += share * (world.columns(FirstPerson).pitch[avatar] - this.pitch);
    this.airborne += share * (Number(isAirborne) - this.airborne);
    this.holding += share * (Number(world.has(avatar, Holding)) - this.holding);
  }

  /** From the latest step's motion, since a ghost has no body to ask. */
  #velocityOf(world: World, avatar: Entity): Float64Array {
    const { moved, fromPosition, toPosition, toRotation } = world.columns(StepMotion);
    const velocity = this.#velocity;
    if (!moved[avatar]) return velocity.fill(0);
    vec3d.subtract(readVector(toPosition, avatar, velocity), readVector(fromPosition, avatar, this.#from), velocity);
    rotate(readVector(toRotation, avatar, this.#rotation), -1, velocity, velocity);
    return vec3d.divScalar(velocity, world.resource(Timing).step * scaleOf(world, avatar), velocity);
  }
}
