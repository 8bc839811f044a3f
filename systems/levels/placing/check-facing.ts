import { Mesh } from '../../../components/mesh.ts';
import { Aperture } from '../../../components/portal.ts';
import type { Draft } from '../draft.ts';
import type { Findings } from '../findings.ts';

/** Of its width: a mesh that is thinner than this is a plane. */
const FLAT = 1e-3;

/** A new plane in Blender faces its own +Z, which is glTF's +Y. Stood up by turning the object, it holds an aperture that lies flat. */
export function checkFacing(node: Draft, findings: Findings): void {
  const [x, y, z] = (node.has(Aperture) && node.get(Mesh)?.geometry?.halfSize) || [0, 0, 0];
  if (Math.min(x, y) >= FLAT * z) return;
  const message = "Its mesh is a plane at right angles to the aperture, which faces the node's +Z: in Blender, the object's -Y.";
  findings.warn(node.finding('aperture-across-mesh', 'Aperture', message, 'Turn the plane in Edit Mode to face -Y, or use an empty.'));
}
