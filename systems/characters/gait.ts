// The velocities that a character gives itself. Each function returns a new one.
import { vec3d } from 'wgpu-matrix';
import type { Vec3 } from '../../engine/ecs/fields.ts';
import type { Ground } from './footing.ts';
import { levelled, type Stance } from './stance.ts';

/** The share of the way to the ground that the legs make up each second: quick, but a stair is still no jolt. */
const LEG_RATE = 20;
/** Metres, at a scale of 1, that are not worth waking a standing character for. */
const SETTLED = 1e-4;

/** `Steering.velocity`, in the room. */
export function wishOf({ right, ahead, scale }: Stance, [x, , z]: Vec3): Float64Array {
  return vec3d.addScaled(vec3d.mulScalar(right, x * scale), ahead, -z * scale);
}

/** The level part of a velocity, as the ground sees it. */
export function paceOver(ground: Ground, { up }: Stance, velocity: Float64Array): Float64Array {
  return levelled(vec3d.subtract(velocity, ground.velocity), up);
}

/** The velocity that keeps this pace: the ground adds its own, and a slope what it takes to stay on it. */
export function along(ground: Ground, { up }: Stance, pace: Float64Array): Float64Array {
  const rise = -vec3d.dot(pace, ground.normal) / vec3d.dot(up, ground.normal);
  return vec3d.add(ground.velocity, vec3d.addScaled(pace, up, rise));
}

export function hasten({ scale, seconds }: Stance, pace: Float64Array, wish: Float64Array, acceleration: number): Float64Array {
  return vec3d.add(pace, vec3d.truncate(vec3d.subtract(wish, pace), acceleration * scale * seconds));
}

/** It only ever adds speed along the wish, so a fling is kept, and never takes the level speed beyond the wish or what it was. */
export function steerInAir(stance: Stance, velocity: Float64Array, wish: Float64Array, acceleration: number): Float64Array {
  const speed = vec3d.length(wish);
  if (speed === 0) return velocity;
  const level = levelled(velocity, stance.up);
  const shortfall = Math.max(speed - vec3d.dot(level, wish) / speed, 0);
  const steered = vec3d.addScaled(level, wish, Math.min(shortfall, acceleration * stance.scale * stance.seconds) / speed);
  return vec3d.add(vec3d.subtract(velocity, level), vec3d.truncate(steered, Math.max(speed, vec3d.length(level))));
}

/** Going uphill adds to a jump, and going downhill takes nothing from it. */
export function jumpFrom(ground: Ground, { up, scale }: Stance, velocity: Float64Array, speed: number): Float64Array {
  const rise = vec3d.dot(vec3d.subtract(velocity, ground.velocity), up);
  return vec3d.addScaled(velocity, up, speed * scale - Math.min(rise, 0));
}

/** Adds what brings the feet to the ground. A fall ends within its step. */
export function lift({ gap }: Ground, { up, scale, seconds }: Stance, velocity: Float64Array, isLanding: boolean): Float64Array {
  if (Math.abs(gap) <= SETTLED * scale) return velocity;
  const rate = isLanding && gap > 0 ? 1 / seconds : Math.min(LEG_RATE, 1 / seconds);
  return vec3d.addScaled(velocity, up, -gap * rate);
}
