import type { Quat, Vec3 } from '../ecs/fields.ts';
import { length3, type Numbers, put3 } from './vector.ts';

/** Counter-clockwise when the axis points at you. The axis need not have unit length. */
export function turn([x, y, z]: Vec3, radians: number): Quat {
  const sine = Math.sin(radians / 2) / length3(x, y, z);
  return [x * sine, y * sine, z * sine, Math.cos(radians / 2)];
}

/** About +Y: positive turns a camera to its left. */
export function yaw(radians: number): Quat {
  return turn([0, 1, 0], radians);
}

/** About +X: positive tilts a camera up. */
export function pitch(radians: number): Quat {
  return turn([1, 0, 0], radians);
}

/** About +Z: positive leans a camera to its left. */
export function roll(radians: number): Quat {
  return turn([0, 0, 1], radians);
}

/** Each rotation is about the axes that those before it have left: `combine(yaw(a), pitch(b))` aims a camera. */
export function combine(...rotations: Quat[]): Quat {
  return rotations.reduce(
    ([ax, ay, az, aw], [bx, by, bz, bw]): Quat => [
      aw * bx + ax * bw + ay * bz - az * by,
      aw * by + ay * bw + az * bx - ax * bz,
      aw * bz + az * bw + ax * by - ay * bx,
      aw * bw - ax * bx - ay * by - az * bz,
    ],
    [0, 0, 0, 1],
  );
}

/** Rotates `v` by the unit quaternion `q` or, with a `sense` of -1, by its inverse. */
export function rotate(q: Numbers, sense: 1 | -1, v: Numbers, out: Float64Array): Float64Array {
  const w = q[3] * sense;
  const tx = 2 * (q[1] * v[2] - q[2] * v[1]);
  const ty = 2 * (q[2] * v[0] - q[0] * v[2]);
  const tz = 2 * (q[0] * v[1] - q[1] * v[0]);
  out[0] = v[0] + w * tx + q[1] * tz - q[2] * ty;
  out[1] = v[1] + w * ty + q[2] * tx - q[0] * tz;
  out[2] = v[2] + w * tz + q[0] * ty - q[1] * tx;
  return out;
}

/** The rotation that takes `from` to `to` the short way, as its axis times its angle. */
export function rotationBetween(from: Numbers, to: Numbers, out: Float64Array): Float64Array {
  const x = to[0] * from[3] - to[3] * from[0] - to[1] * from[2] + to[2] * from[1];
  const y = to[1] * from[3] - to[3] * from[1] - to[2] * from[0] + to[0] * from[2];
  const z = to[2] * from[3] - to[3] * from[2] - to[0] * from[1] + to[1] * from[0];
  const w = to[0] * from[0] + to[1] * from[1] + to[2] * from[2] + to[3] * from[3];
  const sine = length3(x, y, z);
  const factor = sine > 0 ? ((w < 0 ? -2 : 2) * Math.atan2(sine, Math.abs(w))) / sine : 0;
  return put3(x * factor, y * factor, z * factor, out);
}
