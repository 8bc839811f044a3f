/** Any list of numbers that can be read by index: a tuple or a typed array. */
export type Numbers = ArrayLike<number>;

/** Space is worked out in 64-bit floats throughout: an eye may be micrometres from an aperture, a kilometre from the origin. */
export function vector3(x = 0, y = 0, z = 0): Float64Array {
  return put3(x, y, z, new Float64Array(3));
}

export function identityRotation(): Float64Array {
  return Float64Array.of(0, 0, 0, 1);
}

export function put3(x: number, y: number, z: number, out: Float64Array): Float64Array {
  out[0] = x;
  out[1] = y;
  out[2] = z;
  return out;
}

/** `Math.hypot` guards against overflow, at many times the cost. */
export function length3(x: number, y: number, z: number): number {
  return Math.sqrt(x * x + y * y + z * z);
}

export function clamp(value: number, low: number, high: number): number {
  return Math.min(Math.max(value, low), high);
}
