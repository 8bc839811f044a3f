// The velocities that a character gives itself. Each function changes the one that it is given, or else `out`, and returns it.
import { vec3d } from 'wgpu-matrix';
import type { Ground } from './footing.ts';
import { levelled, type Stance } from './stance.ts';

/** The share of the way to the ground that the legs make up each second: quick, but a stair is still no jolt. */
const LEG_RATE = 20;
/** Metres, at a scale of 1, that are not worth waking a standing character for. */
const SETTLED = 1e-4;

/** Its entry in the column of `Steering.velocity`, in the room. */
export function wishOf({ entity, right, ahead, scale }: Stance, steering: Float64Array, out: Float64Array): Float64Array {
  return vec3d.addScaled(vec3d.mulScalar(right, steering[entity * 3] * scale, out), ahead, -steering[entity * 3 + 2] * scale, out);
}

/** The level part of a velocity, as the ground sees it. */
export function paceOver(ground: Ground, { up }: Stance, velocity: Float64Array): Float64Array {
  return levelled(vec3d.subtract(velocity, ground.velocity, velocity), up, velocity);
}

/** The velocity that keeps this pace: the ground adds its own, and a slope what it takes to stay on it. */
export function along(ground: Ground, { up }: Stance, pace: Float64Array): Float64Array {
  const rise = -vec3d.dot(pace, ground.normal) / vec3d.dot(up, ground.normal);
  return vec3d.add(ground.velocity, vec3d.addScaled(pace, up, rise, pace), pace);
}

export function hasten({ scale, seconds }: Stance, pace: Float64Array, wish: Float64Array, acceleration: number): Float64Array {
  const shortfall = vec3d.distance(pace, wish);
  const most = acceleration * scale * seconds;
  return shortfall <= most ? vec3d.copy(wish, pace) : vec3d.lerp(pace, wish, most / shortfall, pace);
}

/** It only ever adds speed along the wish, so a fling is kept, and never takes the level speed beyond the wish or what it was. */
export function steerInAir({ up, scale, seconds }: Stance, velocity: Float64Array, wish: Float64Array, acceleration: number): Float64Array {
  const speed = vec3d.length(wish);
  if (speed === 0) return velocity;
  const rise = vec3d.dot(velocity, up);
  const level = levelled(velocity, up, velocity);
  const most = Math.max(speed, vec3d.length(level));
  const shortfall = Math.max(speed - vec3d.dot(level, wish) / speed, 0);
  vec3d.addScaled(level, wish, Math.min(shortfall, acceleration * scale * seconds) / speed, level);
  return vec3d.addScaled(vec3d.truncate(level, most, level), up, rise, velocity);
}

/** Going uphill adds to a jump, and going downhill takes nothing from it. */
export function jumpFrom(ground: Ground, { up, scale }: Stance, velocity: Float64Array, speed: number): Float64Array {
  const rise = vec3d.dot(velocity, up) - vec3d.dot(ground.velocity, up);
  return vec3d.addScaled(velocity, up, speed * scale - Math.min(rise, 0), velocity);
}

/** Adds what brings the feet to the ground. A fall ends within its step. */
export function lift({ gap }: Ground, { up, scale, seconds }: Stance, velocity: Float64Array, isLanding: boolean): Float64Array {
  if (Math.abs(gap) <= SETTLED * scale) return velocity;
  const rate = isLanding && gap > 0 ? 1 / seconds : Math.min(LEG_RATE, 1 / seconds);
  return vec3d.addScaled(velocity, up, -gap * rate, velocity);
}
