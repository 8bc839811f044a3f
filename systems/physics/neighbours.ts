import { vec3d } from 'wgpu-matrix';
import { heightAbove } from '../../engine/math/plane.ts';
import { length3, vector3 } from '../../engine/math/vector.ts';
import { highestOf, lowestOf, mayTouch } from './box.ts';
import type { Copy } from './copy.ts';
import { fromXyz } from './rapier.ts';
import { FLUSH } from './scenery/seam.ts';
import type { Gate } from './sheets.ts';
import type { Space } from './space.ts';
import type { Tag } from './tag.ts';

/** Metres, at a scale of 1: a little more than the distance at which Rapier starts to make contacts. */
const CONTACT_GAP = 0.04;

/** The copies that may be in a room in the coming step, and for each the sphere within which it may touch anything. */
class Roll {
  readonly #copies: Copy[] = [];
  /** The x, y, z and radius of each in turn. One flat list is many times quicker to search than the copies are. */
  readonly #spheres: number[] = [];

  constructor(space: Space, seconds: number) {
    for (const copy of space.copies) {
      if (!copy.mayArrive) continue;
      const { origin } = copy;
      this.#copies.push(copy);
      this.#spheres.push(origin[0], origin[1], origin[2], copy.body.radius * copy.sheet.start.scale + reachOf(copy, seconds));
    }
  }

  meeting([x, y, z]: Float64Array, radius: number): Copy[] {
    const spheres = this.#spheres;
    const found: Copy[] = [];
    for (let at = 0; at < spheres.length; at += 4) {
      const most = radius + spheres[at + 3];
      if (Math.abs(spheres[at] - x) > most) continue;
      if (length3(spheres[at] - x, spheres[at + 1] - y, spheres[at + 2] - z) <= most) found.push(this.#copies[at / 4]);
    }
    return found;
  }
}

/** Finds what copies may touch in one step. It takes stock of a room once, so nothing may move while it is in use. */
export class Neighbourhood {
  readonly #seconds: number;
  readonly #rolls = new Map<Space, Roll>();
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
    const radius = copy.body.radius * copy.sheet.start.scale + reach;
    for (const other of this.#rollOf(copy.space).meeting(box.pose.position, radius)) {
      if (other.body === copy.body) continue;
      const gap = reach + reachOf(other, this.#seconds);
      if (mayTouch(box, other.box, gap, this.#axis) && meetInFront(copy, other, gap)) neighbours.add(other);
    }
    return neighbours;
  }

  #rollOf(space: Space): Roll {
    const roll = this.#rolls.get(space) ?? new Roll(space, this.#seconds);
    this.#rolls.set(space, roll);
    return roll;
  }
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
