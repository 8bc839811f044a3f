import type { Aperture } from '../../components/portal.ts';
import type { ValuesOf } from '../../engine/ecs/schema.ts';

type Outline = Pick<ValuesOf<typeof Aperture.fields>, 'width' | 'height' | 'shape'>;

/** Loose enough for sizes typed to four figures, such as 0.3333 for a third. */
const PROPORTION_TOLERANCE = 1e-3;

/** Whether one outline is the other at some scale, as the two ends of a link must be. */
export function outlinesMatch(a: Outline, b: Outline): boolean {
  return a.shape === b.shape && Math.abs((a.width * b.height) / (a.height * b.width) - 1) <= PROPORTION_TOLERANCE;
}
