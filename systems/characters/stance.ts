import { vec3d } from 'wgpu-matrix';
import { Character, Holding } from '../../components/character.ts';
import { Time } from '../../engine/app/time.ts';
import type { Entity } from '../../engine/ecs/entity.ts';
import type { World } from '../../engine/ecs/world.ts';
import type { Body } from '../physics/body.ts';
import { gravityOf } from '../portals/carry-across.ts';
import { headingOf } from './upright.ts';

/** A character as one step finds it. Every vector, length and speed is in its room's coordinates. */
export interface Stance {
  readonly entity: Entity;
  readonly room: Entity | null;
  readonly seconds: number;
  /** Its `Traveler.scale`. */
  readonly scale: number;
  readonly gravity: Float64Array;
  /** Level with the ground, however the body is tilted. */
  readonly up: Float64Array;
  readonly ahead: Float64Array;
  readonly right: Float64Array;
  readonly hips: Float64Array;
  readonly feet: Float64Array;
  readonly legLength: number;
  readonly radius: number;
  readonly stepHeight: number;
  /** The cosine of the steepest slope that it stands on. */
  readonly leastUprightness: number;
  /** What its legs do not feel: itself, and what it holds. */
  readonly ignore: readonly Entity[];
}

/** So that a slope of exactly `maxSlope` is ground, though its normal has only 32 bits. */
const SLOPE_SLACK = 1e-6;

export function stanceOf(world: World, { build, pose, gravityScale }: Body): Stance {
  const { entity, scale } = build;
  const { height, radius, stepHeight, maxSlope } = world.get(entity, Character);
  const room = build.room || null;
  const size = build.stretch[1];
  const gravity = vec3d.mulScalar([...gravityOf(world, entity, room)], gravityScale);
  const pull = vec3d.length(gravity);
  const up = pull > 0 ? vec3d.divScalar(gravity, -pull) : pose.direction([0, 1, 0]);
  const ahead = headingOf(pose, up);
  const legLength = (height / 2) * size;
  const hips = pose.point([0, legLength, 0]);
  return {
    entity,
    room,
    seconds: world.resource(Time).delta,
    scale,
    gravity,
    up,
    ahead,
    right: vec3d.cross(ahead, up),
    hips,
    feet: vec3d.addScaled(hips, up, -legLength),
    legLength,
    radius: radius * size,
    stepHeight: stepHeight * size,
    leastUprightness: Math.cos(maxSlope) - SLOPE_SLACK,
    ignore: [entity, world.target(entity, Holding) ?? entity],
  };
}

/** A vector less its part along `up`. */
export function levelled(vector: Float64Array, up: Float64Array): Float64Array {
  return vec3d.addScaled(vector, up, -vec3d.dot(vector, up));
}
