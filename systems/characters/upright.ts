import { quatd, vec3d } from 'wgpu-matrix';
import type { Similarity } from '../../engine/math/similarity.ts';
import { put3 } from '../../engine/math/vector.ts';

/** Radians a second. An easing alone would never quite arrive. */
const SLOWEST_RIGHTING = 0.2;
const UPRIGHT = 1e-6;

/** Turns a pose about a point. */
export function turnAbout(pose: Similarity, point: Float64Array, axis: Float64Array, radians: number): void {
  const turn = quatd.fromAxisAngle(axis, radians);
  vec3d.add(point, vec3d.transformQuat(vec3d.subtract(pose.position, point), turn), pose.position);
  quatd.normalize(quatd.multiply(turn, pose.rotation), pose.rotation);
}

export function isUpright(spine: Float64Array, up: Float64Array): boolean {
  return vec3d.distance(spine, up) < UPRIGHT;
}

/** Takes some of the tilt out of a pose, by the shortest turn about the hips. */
export function standUp(pose: Similarity, hips: Float64Array, up: Float64Array, rate: number, seconds: number): void {
  const own = pose.direction([0, 1, 0]);
  const cross = vec3d.cross(own, up);
  const sine = vec3d.length(cross);
  const tilt = Math.atan2(sine, vec3d.dot(own, up));
  if (tilt < UPRIGHT || rate === 0) return;
  // Exactly upside down there is no shortest turn, and a roll at least keeps the heading.
  const axis = sine > UPRIGHT ? vec3d.divScalar(cross, sine) : pose.direction([0, 0, 1]);
  turnAbout(pose, hips, axis, Math.min(tilt, tilt * (1 - Math.exp(-rate * seconds)) + SLOWEST_RIGHTING * seconds));
}

/** The way that a pose faces, level with the ground. Lying on its face or back, it is the way that it will face once up. */
export function headingOf(pose: Similarity, spine: Float64Array, up: Float64Array, out: Float64Array): Float64Array {
  const ahead = pose.direction(put3(0, 0, -1, out), out);
  const uprightness = vec3d.dot(spine, up);
  if (uprightness > UPRIGHT - 1) vec3d.addScaled(ahead, spine, -vec3d.dot(ahead, up) / (1 + uprightness), ahead);
  return vec3d.normalize(vec3d.addScaled(ahead, up, -vec3d.dot(ahead, up), ahead), ahead);
}
