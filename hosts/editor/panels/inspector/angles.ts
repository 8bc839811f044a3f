import type { Quat, Vec3 } from '../../../../engine/ecs/fields.ts';
import { combine, pitch, roll, yaw } from '../../../../engine/math/rotation.ts';
import { rounded, tidyRotation } from '../../viewport/tidy.ts';

export const DEGREE = Math.PI / 180;

/** Degrees about X, Y and Z. It is turned about Y, then tilted about its own X, then rolled about its own Z. */
export function rotationOf([x, y, z]: Vec3): Quat {
  return tidyRotation(combine(yaw(y * DEGREE), pitch(x * DEGREE), roll(z * DEGREE)));
}

/** Many angles give one rotation. These are `preferred` if those do, and otherwise the ones that tilt no further than straight up. */
export function anglesOf(rotation: Quat, preferred?: Vec3): Vec3 {
  if (preferred && rotationOf(preferred).every((lane, i) => lane === rotation[i])) return preferred;
  const [x, y, z, w] = rotation.map((lane) => lane / Math.hypot(...rotation));
  const sine = 2 * (w * x - y * z);
  // Straight up or down, a roll is the same as a turn.
  const radians =
    Math.abs(sine) > 1 - 1e-9
      ? [Math.sign(sine) * (Math.PI / 2), Math.atan2(2 * (w * y - x * z), 1 - 2 * (y * y + z * z)), 0]
      : [
          Math.asin(sine),
          Math.atan2(2 * (x * z + w * y), 1 - 2 * (x * x + y * y)),
          Math.atan2(2 * (x * y + w * z), 1 - 2 * (x * x + z * z)),
        ];
  const [aboutX, aboutY, aboutZ] = radians.map((angle) => rounded(angle / DEGREE, 2));
  return [aboutX, aboutY, aboutZ];
}
