import { vector3 } from '../../engine/math/vector.ts';
import type { Opening } from './opening.ts';

export type Outline = Pick<Opening, 'halfWidth' | 'halfHeight' | 'isEllipse'>;

/** A multiple of four, so that the polygon meets the ellipse at its tips. */
const ELLIPSE_SIDES = 32;

/** The corners of an outline in its own coordinates, counter-clockwise. For an ellipse, of a polygon just inside or outside it. */
export function rimOf({ halfWidth: x, halfHeight: y, isEllipse }: Outline, fit: 'inside' | 'outside'): Float64Array[] {
  if (!isEllipse) return [vector3(x, y), vector3(-x, y), vector3(-x, -y), vector3(x, -y)];
  const [phase, outward] = fit === 'inside' ? [0, 1] : [0.5, 1 / Math.cos(Math.PI / ELLIPSE_SIDES)];
  return Array.from({ length: ELLIPSE_SIDES }, (_, i) => {
    const angle = (2 * Math.PI * (i + phase)) / ELLIPSE_SIDES;
    return vector3(outward * x * Math.cos(angle), outward * y * Math.sin(angle));
  });
}

/** How far an outline reaches from its centre along a unit direction. */
export function reachOf({ halfWidth, halfHeight, isEllipse }: Outline, x: number, y: number): number {
  return isEllipse ? Math.hypot(halfWidth * x, halfHeight * y) : halfWidth * Math.abs(x) + halfHeight * Math.abs(y);
}
