import { vec3d } from 'wgpu-matrix';
import { Character, Holding } from '../../components/character.ts';
import { Time } from '../../engine/app/time.ts';
import { type Entity, NO_ENTITY } from '../../engine/ecs/entity.ts';
import type { World } from '../../engine/ecs/world.ts';
import { put3, vector3 } from '../../engine/math/vector.ts';
import type { Body } from '../physics/body.ts';
import { gravityOf } from '../portals/carry-across.ts';
import { headingOf } from './upright.ts';

/** So that a slope of exactly `maxSlope` is ground, though its normal has only 32 bits. */
const SLOPE_SLACK = 1e-6;

/** A character as one step finds it. Every vector, length and speed is in its room's coordinates. */
export class Stance {
  readonly entity: Entity;
  readonly room: Entity;
  /** Its `Traveler.scale`. */
  readonly scale: number;
  seconds = 0;
  readonly gravity = vector3();
  /** Level with the ground, however the body is tilted. */
  readonly up = vector3();
  readonly ahead = vector3();
  readonly right = vector3();
  /** Up as the body has it. */
  readonly spine = vector3();
  readonly hips = vector3();
  readonly feet = vector3();
  legLength = 0;
  radius = 0;
  stepHeight = 0;
  /** The cosine of the steepest slope that it stands on. */
  leastUprightness = 0;
  /** What its legs do not feel: itself, and what it holds. */
  readonly ignore: Entity[];

  constructor({ build }: Body) {
    this.entity = build.entity;
    this.room = build.room;
    this.scale = build.scale;
    this.ignore = [build.entity, NO_ENTITY];
  }

  take(world: World, { build, pose, gravityScale }: Body): void {
    const { entity, gravity, up, ahead, spine, hips } = this;
    const { height, radius, stepHeight, maxSlope } = world.columns(Character);
    const size = build.stretch[1];
    this.seconds = world.resource(Time).delta;
    this.legLength = (height[entity] / 2) * size;
    this.radius = radius[entity] * size;
    this.stepHeight = stepHeight[entity] * size;
    this.leastUprightness = Math.cos(maxSlope[entity]) - SLOPE_SLACK;
    this.ignore[1] = world.target(entity, Holding) ?? entity;

    gravity.set(gravityOf(world, entity, this.room || null));
    const pull = vec3d.length(vec3d.mulScalar(gravity, gravityScale, gravity));
    pose.direction(put3(0, 1, 0, spine), spine);
    if (pull > 0) vec3d.divScalar(gravity, -pull, up);
    else vec3d.copy(spine, up);
    vec3d.cross(headingOf(pose, spine, up, ahead), up, this.right);
    vec3d.addScaled(pose.position, spine, this.legLength, hips);
    vec3d.addScaled(hips, up, -this.legLength, this.feet);
  }
}

/** A vector less its part along `up`. */
export function levelled(vector: Float64Array, up: Float64Array, out: Float64Array = vector3()): Float64Array {
  return vec3d.addScaled(vector, up, -vec3d.dot(vector, up), out);
}
