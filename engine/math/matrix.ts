// Matrices are affine, 4 x 4 and column-major, as in wgpu-matrix and WGSL.
import { mat4d } from 'wgpu-matrix';
import { length3 } from './vector.ts';

export const X_AXIS = 0;
export const Y_AXIS = 4;
export const Z_AXIS = 8;
export const ORIGIN = 12;
export const MATRIX_LANES = 16;

export function composeMatrix(position: Float64Array, rotation: Float64Array, scale: Float64Array, out: Float64Array): Float64Array {
  mat4d.scale(mat4d.fromQuat(rotation, out), scale, out);
  out.set(position, ORIGIN);
  return out;
}

/** `axis` is where the column starts in `m`, which may hold many matrices. */
export function axisLength(m: Float64Array, axis: number): number {
  return length3(m[axis], m[axis + 1], m[axis + 2]);
}

/** Negative when the matrix mirrors. */
export function determinant(m: Float64Array): number {
  return m[0] * (m[5] * m[10] - m[6] * m[9]) - m[4] * (m[1] * m[10] - m[2] * m[9]) + m[8] * (m[1] * m[6] - m[2] * m[5]);
}

/** Whether the matrix only moves, turns and scales evenly, to within the rounding of a file written in 32-bit floats. */
export function isSimilarity(m: Float64Array): boolean {
  const scale = axisLength(m, X_AXIS);
  const tolerance = 1e-4 * scale;
  const isEven = Math.abs(axisLength(m, Y_AXIS) - scale) < tolerance && Math.abs(axisLength(m, Z_AXIS) - scale) < tolerance;
  // Three equal axes span the largest volume only when they are at right angles and right-handed.
  // A shear of θ loses only θ² / 2 of it, so this allows about as much shear as the test above allows unevenness.
  return isEven && determinant(m) > (1 - 1e-8) * scale * axisLength(m, Y_AXIS) * axisLength(m, Z_AXIS);
}
