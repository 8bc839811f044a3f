import type { Geometry } from '../../engine/assets/geometry.ts';

/** How many joints a vertex hangs on. */
export const INFLUENCES = 4;

export interface Influences {
  readonly joints: Float32Array;
  readonly weights: Float32Array;
}

/**
 * Each vertex's joints, with weights that add up to 1, which those of a quantised file seldom do. Bounds rely on that.
 * A joint with no weight becomes joint 0, whatever the file left there, and a vertex with no weight at all goes with its first.
 */
export function influencesOf(geometry: Geometry): Influences | null {
  if (!geometry.joints || !geometry.weights) return null;
  const joints = geometry.joints.slice();
  const weights = geometry.weights.map((weight) => Math.max(weight, 0));
  for (let first = 0; first < weights.length; first += INFLUENCES) {
    let sum = 0;
    for (let i = first; i < first + INFLUENCES; i++) sum += weights[i];
    if (sum === 0) sum = weights[first] = 1;
    for (let i = first; i < first + INFLUENCES; i++) {
      weights[i] /= sum;
      if (weights[i] === 0) joints[i] = 0;
    }
  }
  return { joints, weights };
}
