import { vec3d } from 'wgpu-matrix';
import type { Entity } from '../../engine/ecs/entity.ts';
import type { World } from '../../engine/ecs/world.ts';
import type { Similarity } from '../../engine/math/similarity.ts';
import type { Copy } from '../physics/copy.ts';
import { traceRay } from '../physics/queries/cast-ray.ts';
import { motionOfGround } from './ground-motion.ts';
import type { Stance } from './stance.ts';

/** Vectors are in the character's room. */
export interface Ground {
  readonly entity: Entity;
  /** How far the feet are above it. */
  readonly gap: number;
  readonly normal: Float64Array;
  /** Under the feet, in the coming step. */
  readonly velocity: Float64Array;
  readonly spin: Float64Array;
  /** Which copy is trodden on, if the ground is a body, and where in that copy's room. */
  readonly copy: Copy | undefined;
  readonly point: Float64Array;
  /** From the character's room to that one. */
  readonly through: Similarity;
}

/** Of its radius. Within the capsule, so that a foot finds no ground on the far side of a thin wall. */
const FOOT_SHARE = 0.7;

/** Of a leg. Ground must be this much higher to win over the middle of the foot, or rounding would choose on a flat floor. */
const HIGHER = 1e-4;

/** Straight down, and to four points round that, so that a crack is no hole and a ledge holds until the last of the foot has left it. */
const FOOT = [
  [0, 0],
  [1, 0],
  [-1, 0],
  [0, 1],
  [0, -1],
] as const;

/**
 * The highest ground that can be stood on, down to `depth` below the feet.
 * The legs are rays from the hips, so they go through an aperture as sight does.
 */
export function findGround(world: World, stance: Stance, depth: number): Ground | undefined {
  const { feet, right, ahead, legLength } = stance;
  // The rays fan out. In a fast fall they are long, and must not find the floor beside a hole that the body will fit through.
  const spread = stance.radius * Math.min(FOOT_SHARE, legLength / (legLength + depth));
  let highest: Ground | undefined;
  for (const [x, z] of FOOT) {
    const ground = probe(world, stance, vec3d.addScaled(vec3d.addScaled(feet, right, x * spread), ahead, z * spread), depth);
    if (ground && ground.gap < (highest?.gap ?? Infinity) - HIGHER * legLength) highest = ground;
  }
  return highest;
}

function probe(world: World, stance: Stance, toe: Float64Array, depth: number): Ground | undefined {
  const { room, hips, feet, up, legLength, ignore } = stance;
  const direction = vec3d.subtract(toe, hips);
  const maxDistance = vec3d.length(direction) * (1 + depth / legLength);
  const { hit, distance, through, tag } = traceRay(world, { room, origin: hips, direction, maxDistance, ignore });
  // A hit at no distance means that the hips are inside something.
  if (!hit || !tag || distance === 0) return undefined;
  const back = through.inverse();
  const normal = back.direction(hit.normal);
  const uprightness = vec3d.dot(normal, up);
  if (uprightness < stance.leastUprightness) return undefined;

  // On a slope the ray on the uphill side finds ground above the feet, but its plane passes through them.
  const toFeet = vec3d.subtract(feet, back.point(hit.point));
  const gap = Math.max(vec3d.dot(toFeet, up), vec3d.dot(toFeet, normal) / uprightness);
  const motion = motionOfGround(world, tag, through.point(feet), stance.seconds);
  const [velocity, spin] = [back.vector(motion.velocity), back.direction(motion.spin)];
  return { entity: hit.body, gap, normal, velocity, spin, copy: tag.copy, point: hit.point, through };
}
