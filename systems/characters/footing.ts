import { vec3d } from 'wgpu-matrix';
import type { Entity } from '../../engine/ecs/entity.ts';
import type { World } from '../../engine/ecs/world.ts';
import type { Copy } from '../physics/copy.ts';
import { traceRay } from '../physics/queries/cast-ray.ts';
import { fromXyz, xyz } from '../physics/rapier.ts';

/** A character's legs, in its room. */
export interface Stance {
  readonly room: Entity | null;
  readonly hips: Float64Array;
  readonly up: Float64Array;
  readonly ahead: Float64Array;
  readonly legLength: number;
  readonly footRadius: number;
  /** How far below its feet to look. */
  readonly depth: number;
  readonly leastUprightness: number;
  readonly ignore: readonly Entity[];
}

/** Vectors are in the character's room. */
export interface Ground {
  readonly entity: Entity;
  /** How far the feet are above it. */
  readonly gap: number;
  readonly normal: Float64Array;
  readonly velocity: Float64Array;
  readonly spin: Float64Array;
  /** Where the foot is, and on which copy, if the ground is a body. */
  readonly point: Float64Array;
  readonly copy: Copy | undefined;
}

/** Straight down, and to four points round that, so that a crack is no hole and a ledge holds until the last of the foot has left it. */
const FOOT = [
  [0, 0],
  [1, 0],
  [-1, 0],
  [0, 1],
  [0, -1],
] as const;

/** The highest ground that can be stood on. The legs are rays from the hips, so they go through an aperture as sight does. */
export function findGround(world: World, stance: Stance): Ground | undefined {
  const { up, ahead, footRadius } = stance;
  const right = vec3d.cross(ahead, up);
  let highest: Ground | undefined;
  for (const [x, z] of FOOT) {
    const ground = probe(world, stance, vec3d.addScaled(vec3d.mulScalar(right, x * footRadius), ahead, z * footRadius));
    if (ground && ground.gap < (highest?.gap ?? Infinity) - 1e-6 * footRadius) highest = ground;
  }
  return highest;
}

function probe(world: World, stance: Stance, offset: Float64Array): Ground | undefined {
  const { room, hips, up, legLength, depth, ignore } = stance;
  const direction = vec3d.addScaled(offset, up, -legLength);
  const maxDistance = vec3d.length(direction) * (1 + depth / legLength);
  const { hit, through, tag } = traceRay(world, { room, origin: hips, direction, maxDistance, ignore });
  if (!hit || !tag) return undefined;
  const back = through.inverse();
  const normal = back.direction(hit.normal);
  const uprightness = vec3d.dot(normal, up);
  const toFeet = vec3d.subtract(vec3d.addScaled(hips, up, -legLength), back.point(hit.point));
  // On a slope the ray on the uphill side finds ground above the feet, but its plane passes through them.
  const gap = Math.max(vec3d.dot(toFeet, up), vec3d.dot(toFeet, normal) / uprightness);
  if (uprightness < stance.leastUprightness || gap <= -0.99 * legLength) return undefined;
  const mover = tag.collider.parent();
  const velocity = mover ? back.vector(fromXyz(mover.velocityAtPoint(xyz(hit.point)))) : vec3d.zero();
  const spin = mover ? back.direction(fromXyz(mover.angvel())) : vec3d.zero();
  return { entity: hit.body, gap, normal, velocity, spin, point: hit.point, copy: tag.copy };
}
