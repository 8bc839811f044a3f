import type * as R from '@dimforge/rapier3d-compat';
import { resource } from '../../engine/ecs/resource.ts';
import { type Numbers, put3, vector3 } from '../../engine/math/vector.ts';

export type RapierModule = typeof R;

/** One that lives in WASM's memory until it is freed. */
export type RawVector = ReturnType<typeof R.VectorOps.intoRaw>;

/** The physics plugin provides it. Only this folder sees Rapier: a call on a body that has been removed ruins its world. */
export const Rapier = resource<RapierModule>('Rapier');

/** Starting Rapier twice at once would swap its memory from under the first caller, so all Apps wait on the one start. */
const STARTED = Symbol.for('transom.rapier');

export async function loadRapier(): Promise<RapierModule> {
  const rapier = await import('@dimforge/rapier3d-compat');
  const start: typeof rapier.init & { [STARTED]?: Promise<void> } = rapier.init;
  start[STARTED] ??= start();
  await start[STARTED];
  return rapier;
}

export const AT_REST: R.Vector = Object.freeze({ x: 0, y: 0, z: 0 });

export function xyz(vector: Numbers): R.Vector {
  return { x: vector[0], y: vector[1], z: vector[2] };
}

export function xyzw(rotation: Numbers): R.Rotation {
  return { x: rotation[0], y: rotation[1], z: rotation[2], w: rotation[3] };
}

export function loadRaw(vector: Float64Array, out: RawVector): RawVector {
  out.x = vector[0];
  out.y = vector[1];
  out.z = vector[2];
  return out;
}

export function fromXyz({ x, y, z }: R.Vector, out: Float64Array = vector3()): Float64Array {
  return put3(x, y, z, out);
}

/** Multiplies by a symmetric matrix, such as an inertia. */
export function timesMatrix(m: R.SdpMatrix3, [x, y, z]: Float64Array): Float64Array {
  return vector3(m.m11 * x + m.m12 * y + m.m13 * z, m.m12 * x + m.m22 * y + m.m23 * z, m.m13 * x + m.m23 * y + m.m33 * z);
}
