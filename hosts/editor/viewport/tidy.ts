// The numbers that tools write to a level are ones that a person might have typed.
import { quatd } from 'wgpu-matrix';
import type { Quat, Vec3 } from '../../../engine/ecs/fields.ts';
import type { Numbers } from '../../../engine/math/vector.ts';
import type { Snap } from './options.ts';

/** With snapping off, a tool still moves in steps, which are too fine to see. */
const FINEST: Snap = { isOn: false, metres: 0.001, degrees: 0.1, scale: 0.001 };

/** The steps that a tool moves in. Holding Ctrl or Command does the opposite of the setting. */
export function stepsOf(snap: Snap, isInverted = false): Snap {
  return snap.isOn === isInverted ? FINEST : snap;
}

export function snapped(value: number, step: number): number {
  return step > 0 ? Math.round(value / step) * step : value;
}

/** Never -0. */
export function rounded(value: number, decimals: number): number {
  return Number(value.toFixed(decimals)) + 0;
}

/** To a tenth of a millimetre in the room, where one of its own metres is `metres` long. */
export function tidyPosition(position: Numbers, metres = 1): Vec3 {
  const decimals = 4 + Math.max(Math.ceil(Math.log10(metres) - 1e-9), 0);
  return [rounded(position[0], decimals), rounded(position[1], decimals), rounded(position[2], decimals)];
}

/** Of the two quaternions that make a rotation, it gives the one that people write. */
export function tidyRotation(rotation: Numbers): Quat {
  const lanes = Array.from(quatd.normalize(Array.from(rotation)), (lane) => rounded(lane, 6));
  const sign = Math.sign(lanes.findLast((lane) => lane !== 0) ?? 1);
  const [x, y, z, w] = lanes.map((lane) => sign * lane + 0);
  return [x, y, z, w];
}

export function tidyScale(scale: Numbers): Vec3 {
  const [x, y, z] = Array.from(scale, (lane) => Number(lane.toPrecision(6)));
  return [x, y, z];
}
