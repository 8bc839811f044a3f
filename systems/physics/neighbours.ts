import { vec3d } from 'wgpu-matrix';
import { heightAbove } from '../../engine/math/plane.ts';
import { vector3 } from '../../engine/math/vector.ts';
import type { Opening } from '../portals/opening.ts';
import { highestOf, lowestOf, mayTouch } from './box.ts';
import { CONTACT_GAP, type Copy } from './copy.ts';
import { fromXyz } from './rapier.ts';
import { FLUSH } from './scenery/seam.ts';
import type { Gate } from './sheets.ts';
import type { Tag } from './tag.ts';

/** Finds what copies may touch in one step. */
export class Neighbourhood {
  readonly #seconds: number;
  readonly #axis = vector3();

  constructor(seconds: number) {
    this.#seconds = seconds;
  }

  /** The copies of other bodies that a copy may really touch. */
  of(copy: Copy): Set<Copy> {
    const neighbours = new Set<Copy>();
    if (!copy.mayArrive) return neighbours;
    const { box } = copy;
    const reach = reachOf(copy, this.#seconds);
    const radius = copy.body.radius * copy.enlargement + reach;
    copy.space.roll.fit(this.#seconds);
    for (const other of copy.space.roll.meeting(box.pose.position, radius)) {
      if (other.body === copy.body) continue;
      const gap = reach + reachOf(other, this.#seconds);
      if (mayTouch(box, other.box, gap, this.#axis) && meetInFront(copy, other, gap)) neighbours.add(other);
    }
    return neighbours;
  }
}

function reachOf(copy: Copy, seconds: number): number {
  return copy.leeway + copy.body.stride(seconds) * copy.enlargement;
}

/** What a copy has behind its gates is not in this room, and must touch nothing here. Two that share a gate are alike behind it. */
function meetInFront(a: Copy, b: Copy, gap: number): boolean {
  if (haveSameGates(a, b)) return true;
  const ours = gatesAcross(a, b);
  const theirs = gatesAcross(b, a);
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

function haveSameGates({ sheet: { gates } }: Copy, { sheet: other }: Copy): boolean {
  for (let i = 0; i < gates.length; i++) if (gates[i].opening !== other.gates[i]?.opening) return false;
  return gates.length === other.gates.length;
}

/** The gates of one copy that another reaches behind, and does not share. */
function gatesAcross({ sheet }: Copy, other: Copy): Gate[] {
  const isShared = (opening: Opening): boolean => other.sheet.gates.some((gate) => gate.opening === opening);
  return sheet.gates.filter(({ opening, plane }) => !isShared(opening) && lowestOf(other.box, plane) < 0);
}

/** A body that bears the aperture is flush with it, and counts as behind. */
function isBehind({ box }: Copy, { plane, pose, opening }: Gate): boolean {
  return highestOf(box, plane) <= FLUSH * opening.halfSpan * pose.scale;
}
