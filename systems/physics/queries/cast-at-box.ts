import { rotate } from '../../../engine/math/rotation.ts';
import type { Box } from '../box.ts';
import type { RayHit } from '../ray-port.ts';

/**
 * Where a ray meets a solid box, as Rapier would have it: from inside, at once and with no normal. Most scenery is boxes, and this is
 * several times quicker than a call into WASM. `way` is working space.
 */
export function castAtBox(
  { pose, half }: Box,
  from: Float64Array,
  along: Float64Array,
  reach: number,
  way: Float64Array,
  out: RayHit,
): boolean {
  const start = pose.localPoint(from, out.normal);
  rotate(pose.rotation, -1, along, way);
  let enters = 0;
  let leaves = reach;
  let face = -1;
  for (let lane = 0; lane < 3; lane++) {
    if (way[lane] === 0) {
      if (Math.abs(start[lane]) > half[lane]) return false;
      continue;
    }
    const middle = (-start[lane] * pose.scale) / way[lane];
    const span = (half[lane] * pose.scale) / Math.abs(way[lane]);
    if (middle - span >= enters) face = lane;
    enters = Math.max(enters, middle - span);
    leaves = Math.min(leaves, middle + span);
  }
  if (enters > leaves) return false;
  out.gone = enters;
  out.normal.fill(0);
  if (face >= 0) out.normal[face] = -Math.sign(way[face]);
  pose.direction(out.normal, out.normal);
  return true;
}
