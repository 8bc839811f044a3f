import { quatd, vec3d } from 'wgpu-matrix';
import type { World } from '../../engine/ecs/world.ts';
import { traceRay } from '../physics/queries/cast-ray.ts';
import type { Ground } from './footing.ts';
import { levelled, type Stance } from './stance.ts';

/** Radians to each side of the way that it is going. */
const FEELERS = [0, Math.PI / 4, -Math.PI / 4];
/** Of its radius. A little within the capsule, which is left to deal with whatever is tall. */
const SHIN_SHARE = 0.95;
/** Of a leg. Shins are this much above `stepHeight`, so that a step of just that height passes under them. */
const CLEARANCE = 0.005;

/**
 * Takes from a walker's level velocity what would carry it into scenery too high to step on and too steep to climb.
 * The capsule cannot: its foot is round, and would ride up over a low wall.
 */
export function stopAtShins(world: World, stance: Stance, ground: Ground, velocity: Float64Array): Float64Array {
  const { up, seconds, radius, legLength, leastUprightness, ignore } = stance;
  const speed = vec3d.length(velocity);
  const height = stance.stepHeight + CLEARANCE * legLength;
  const drop = legLength + ground.gap - height;
  if (speed * seconds < 1e-6 * radius || drop <= 0) return velocity;

  // The hips may be on one side of an aperture and the shins on the other.
  const leg = traceRay(world, { room: stance.room, origin: stance.hips, direction: vec3d.negate(up), maxDistance: drop, ignore });
  const { room, to: origin } = leg.segments[leg.hops.length];
  const standoff = (uprightness: number): number => Math.max(SHIN_SHARE * radius, runOf(height, uprightness));
  const maxDistance = (standoff(leastUprightness) + speed * seconds) * leg.through.scale;
  const allowed = velocity.slice();
  for (const angle of leg.hit ? [] : FEELERS) {
    const direction = leg.through.direction(vec3d.transformQuat(velocity, quatd.fromAxisAngle(up, angle)));
    const { hit, distance, through, tag } = traceRay(world, { room, origin, direction, maxDistance, ignore });
    if (!hit || tag?.copy) continue;
    const normal = through.times(leg.through).inverse().direction(hit.normal);
    const uprightness = vec3d.dot(normal, up);
    if (uprightness >= leastUprightness) continue;
    const away = vec3d.normalize(levelled(normal, up));
    const space = Math.max(distance / leg.through.scale - standoff(uprightness), 0);
    vec3d.addScaled(allowed, away, Math.max(-vec3d.dot(allowed, away) - space / seconds, 0), allowed);
  }
  return allowed;
}

/** How far from its foot a slope reaches this height. */
function runOf(height: number, uprightness: number): number {
  return uprightness > 0 ? (height * uprightness) / Math.sqrt(1 - uprightness * uprightness) : 0;
}
