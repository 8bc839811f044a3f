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

/** Where a copy is, and how far from there it may touch anything in the coming step. */
interface Presence {
  readonly copy: Copy;
  readonly x: number;
  readonly y: number;
  readonly z: number;
  readonly radius: number;
}

/** Finds what copies may touch in one step. It takes stock of a room once, so nothing may move while it is in use. */
export class Neighbourhood {
  readonly #seconds: number;
  readonly #rooms = new Map<Space, Presence[]>();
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
    for (const other of within(this.#presentIn(copy.space), box.pose.position, radius)) {
      if (other.body === copy.body) continue;
      const gap = reach + reachOf(other, this.#seconds);
      if (mayTouch(box, other.box, gap, this.#axis) && meetInFront(copy, other, gap)) neighbours.add(other);
    }
    return neighbours;
  }

  #presentIn(space: Space): Presence[] {
    const known = this.#rooms.get(space);
    if (known) return known;
    const present: Presence[] = [];
    for (const copy of space.copies) {
      if (!copy.mayArrive) continue;
      const { origin } = copy;
      const radius = copy.body.radius * copy.sheet.start.scale + reachOf(copy, this.#seconds);
      present.push({ copy, x: origin[0], y: origin[1], z: origin[2], radius });
    }
    this.#rooms.set(space, present);
    return present;
  }
}

function within(present: readonly Presence[], centre: Float64Array, distance: number): Copy[] {
  const found: Copy[] = [];
  for (let i = 0; i < present.length; i++) {
    const { copy, x, y, z, radius } = present[i];
    const most = radius + distance;
    if (Math.abs(x - centre[0]) <= most && length3(x - centre[0], y - centre[1], z - centre[2]) <= most) found.push(copy);
  }
  return found;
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
