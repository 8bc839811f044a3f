import { vec3d } from 'wgpu-matrix';
import { flipped, lowered, type Polytope, planeThrough } from '../../../engine/math/polytope.ts';
import type { Block } from './piece.ts';
import type { Seam } from './seam.ts';

/** A wall that an aperture is set on. */
export interface Backing extends Block {
  readonly seam: Seam;
}

/**
 * What is left of a wall round the aperture on it: its skin, as one plate outside each edge of the outline. The plates overlap,
 * so nothing that slides over them meets an edge. One that a floor or a side wall already covers would be a lip, and is left out.
 */
export function jambsOf({ seam, ...wall }: Backing, covers: readonly Polytope[]): Block[] {
  const { plane, flush, rim } = seam;
  const skin = wall.polytope.above(lowered(plane, flush - wall.polytope.highest(plane)));
  return rim.flatMap((from, i): Block[] => {
    const to = rim[(i + 1) % rim.length];
    const outside = planeThrough(from, vec3d.cross(vec3d.subtract(to, from), plane));
    const isCovered = (along: number): boolean => covers.some((cover) => cover.contains(vec3d.lerp(from, to, along), 2 * flush));
    if ([0.05, 0.5, 0.95].every(isCovered) || skin.highest(outside) <= flush) return [];
    const polytope = skin.above(outside, flipped(lowered(plane, -flush)));
    return polytope.thickness > flush / 4 ? [{ ...wall, polytope }] : [];
  });
}
