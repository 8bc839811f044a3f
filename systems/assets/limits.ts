/** A file that goes past a limit is refused, before it is read or decoded if its size is stated. */
export const ASSET_LIMITS = Object.freeze({
  /** Of one file. */
  bytes: 512 * 2 ** 20,
  /** Pixels along each side of a picture, which is what every WebGPU device can hold. */
  pictureSide: 8192,
});
