// How a view turns eye space into depth, and how it keeps out what lies behind its exit.
import { OFFSET, type Plane } from '../../engine/math/plane.ts';
import { put3 } from '../../engine/math/vector.ts';
import type { PlannedView } from '../portals/planned-view.ts';
import type { RenderDevice } from './gpu.ts';

/** How far, in the viewer's metres, each side is drawn past an aperture's plane, so that rounding opens no seam. */
export const OVERLAP = 1e-3;

/** By the vertex stage's clip distances, by putting the near plane there, by testing fragments, or not at all. */
export type ExitClipping = 'distances' | 'oblique' | 'fragments' | 'none';

/**
 * An oblique projection spends its depth on the exit plane's own slope across the screen. Close to the plane that drowns
 * the scene's depth in the rasteriser's rounding, so the eye must be this many metres off it, and more the more it is tilted.
 */
const OBLIQUE_CLEARANCE = { least: 0.05, perTilt: 1 };

/**
 * Clip distances can halve the rate at which triangles are set up, which is all that a distant view costs. From this many metres off
 * the plane an oblique projection resolves a millimetre at 100 m, so it is used there on any device.
 */
const DISTANT = 5;

export function chooseClipping(gpu: RenderDevice, { aperture, exitPlane, lens }: PlannedView): ExitClipping {
  if (!aperture) return 'none';
  if (gpu.hasClipDistances && -exitPlane[OFFSET] < DISTANT) return 'distances';
  const tilt = Math.sqrt(exitPlane[0] ** 2 + exitPlane[1] ** 2);
  if (-exitPlane[OFFSET] > OBLIQUE_CLEARANCE.least + OBLIQUE_CLEARANCE.perTilt * tilt + 4 * lens.near) return 'oblique';
  return gpu.hasClipDistances ? 'distances' : 'fragments';
}

/** The projection's Z row. Depth is reversed: 1 at the near plane, and 0 no nearer than infinity. */
export function writeDepthRow(view: PlannedView, clipping: ExitClipping, out: Plane): void {
  if (clipping !== 'oblique') {
    put3(0, 0, 0, out)[OFFSET] = view.lens.near;
    return;
  }
  const { exitPlane: plane, scissor, lens } = view;
  const x = plane[0] > 0 ? scissor.x + scissor.width : scissor.x;
  const y = plane[1] > 0 ? scissor.y : scissor.y + scissor.height;
  // The most that any ray in the scissor climbs above the exit plane for each metre of depth.
  const steepestRise = (plane[0] * (x - lens.centreX) + plane[1] * (lens.centreY - y)) / lens.focalLength - plane[2];
  for (let lane = 0; lane < 4; lane++) out[lane] = -plane[lane] / steepestRise;
  out[2] -= 1;
  out[OFFSET] -= OVERLAP / steepestRise;
}
