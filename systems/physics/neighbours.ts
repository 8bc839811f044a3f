import { vec3d } from 'wgpu-matrix';
import { heightAbove } from '../../engine/math/plane.ts';
import { highestOf, lowestOf, mayTouch } from './box.ts';
import type { Copy } from './copy.ts';
import { fromXyz } from './rapier.ts';
import { FLUSH } from './scenery/seam.ts';
import type { Gate } from './sheets.ts';
import type { Tag } from './tag.ts';

/** Metres, at a scale of 1: a little more than the distance at which Rapier starts to make contacts. */
const CONTACT_GAP = 0.04;

/** The copies of other bodies that a copy may really touch in the coming step. */
export function findNeighbours(copy: Copy, seconds: number): Set<Copy> {
  const neighbours = new Set<Copy>();
  if (!copy.mayArrive) return neighbours;
  const { box } = copy;
  const reach = reachOf(copy, seconds);
  for (const other of copy.space.copies) {
    if (other.body === copy.body || !other.mayArrive) continue;
    const gap = reach + reachOf(other, seconds);
    if (!other.isNear(box.pose.position, (copy.body.radius * copy.sheet.start.scale + gap) / 2)) continue;
    if (mayTouch(box, other.box, gap) && meetInFront(copy, other, gap)) neighbours.add(other);
  }
  return neighbours;
}

function reachOf(copy: Copy, seconds: number): number {
  return copy.drift + copy.body.stride(seconds) * copy.sheet.start.scale + (CONTACT_GAP / 2) * copy.scale;
}

/** What a copy has behind its gates is not in this room, and must touch nothing here. Two that share a gate are alike behind it. */
function meetInFront(a: Copy, b: Copy, gap: number): boolean {
  const unshared = (own: Copy, other: Copy): Gate[] =>
    own.sheet.gates.filter(
      ({ opening, plane }) => !other.sheet.gates.some((gate) => gate.opening === opening) && lowestOf(other.box, plane) < 0,
    );
  const [ours, theirs] = [unshared(a, b), unshared(b, a)];
  if (ours.some((gate) => isBehind(b, gate)) || theirs.some((gate) => isBehind(a, gate))) return false;
  if (ours.length + theirs.length === 0) return true;

  // One lies across the other's plane, so it depends on where they meet.
  const tolerance = CONTACT_GAP * Math.min(a.scale, b.scale);
  a.space.placeColliders();
  const solidTags = ({ tags }: Copy): Tag[] => tags.filter(({ part }) => !part.sensor);
  return solidTags(a).some((own) =>
    solidTags(b).some((other) => {
      const contact = own.collider.contactCollider(other.collider, gap);
      const point = contact && vec3d.midpoint(fromXyz(contact.point1), fromXyz(contact.point2));
      return point && [...ours, ...theirs].every(({ plane }) => heightAbove(plane, point) > -tolerance);
    }),
  );
}

/** A body that bears the aperture is flush with it, and counts as behind. */
function isBehind({ box }: Copy, { plane, pose, opening }: Gate): boolean {
  return highestOf(box, plane) <= FLUSH * opening.halfSpan * pose.scale;
}
