import { vec3d } from 'wgpu-matrix';
import type { Entity } from '../../../engine/ecs/entity.ts';
import type { World } from '../../../engine/ecs/world.ts';
import { vector3 } from '../../../engine/math/vector.ts';
import { ON_PLANE, type Opening } from '../../portals/opening.ts';
import { Openings } from '../../portals/openings.ts';
import { rimOf } from '../../portals/outline.ts';
import { catchUp } from '../catch-up.ts';
import { type Form, mapForm, pointForm, rapierShape } from '../form.ts';
import { fromXyz, Rapier, type RapierModule, xyz, xyzw } from '../rapier.ts';
import { FLUSH } from '../scenery/seam.ts';
import { homeSheet, type Sheet } from '../sheets.ts';
import { type Move, meet, type Obstacle, obstaclesIn, sheetsRound } from './obstacles.ts';
import type { Place } from './place.ts';
import { checkFilter, exitForMatter, type QueryFilter, readPoint, readRoom } from './query.ts';
import { formOfShape, type QueryShape } from './query-shape.ts';

/** For `overlap`: a shape, and where to put it. */
export interface OverlapOptions extends Place, QueryFilter {
  readonly shape: QueryShape;
}

interface Contact {
  /** On the other form. */
  readonly point: Float64Array;
}

/** The bodies, and the entities of fixed colliders, that a shape overlaps, each once. It reaches through each aperture that it touches. */
export function overlap(world: World, options: OverlapOptions): Entity[] {
  const room = readRoom(world, 'overlap.room', options.room);
  const form = formOfShape('overlap.shape', options.shape, readPoint('overlap.position', options.position));
  checkFilter('overlap', options);
  catchUp(world);
  const move = { room, form, travel: vector3() };
  const doors = [...world.resource(Openings).simulated.in(room)].filter((opening) => reachesInto(world.resource(Rapier), form, opening));
  const isHidden = ({ point }: Contact, by: readonly Opening[]): boolean => by.some((door) => hides(door, form, point));
  const stitched = doors.flatMap((door) => {
    const contacts = contactsIn(world, sheetsRound(world, move, door), move, options);
    const others = doors.filter((other) => other !== door);
    return contacts.filter((met) => (met.sheet.route.length > 0 ? met.sheet.route[0].entry === door.entity : !isHidden(met, others)));
  });
  // A sheet ends at an aperture's whole plane, which would lose what is behind that and off to one side.
  const uncut = contactsIn(world, [homeSheet(room)], move, options).filter((contact) => !isHidden(contact, doors));
  return [...new Set([...stitched, ...uncut].map(({ body }) => body))].sort((a, b) => a - b);
}

function contactsIn(world: World, sheets: readonly Sheet[], move: Move, filter: QueryFilter): (Obstacle & Contact)[] {
  const rapier = world.resource(Rapier);
  return obstaclesIn(world, sheets, move, filter).flatMap((obstacle) => {
    const contact = meet(rapier, obstacle, (other) => contactOf(rapier, move.form, other));
    return contact ? [{ ...obstacle, ...contact }] : [];
  });
}

function contactOf(rapier: RapierModule, form: Form, other: Form): Contact | undefined {
  const placed = [rapierShape(rapier, other), xyz(other.pose.position), xyzw(other.pose.rotation)] as const;
  const contact = rapierShape(rapier, form).contactShape(xyz(form.pose.position), xyzw(form.pose.rotation), ...placed, 0);
  return contact && contact.distance < 0 ? { point: fromXyz(contact.point2) } : undefined;
}

function reachesInto(rapier: RapierModule, form: Form, opening: Opening): boolean {
  const { pose } = opening.simulated;
  const centre = pose.localPoint(form.pose.position);
  const isNear = (vec3d.length(centre) - 2 * opening.halfSpan) * pose.scale <= vec3d.length(form.half);
  if (!isNear || centre[2] < -ON_PLANE || !exitForMatter(opening)) return false;
  const rim = rimOf(opening, 'inside');
  const fan = rim.slice(2).flatMap((_, i) => [0, i + 1, i + 2]);
  return contactOf(rapier, form, mapForm(pose, pointForm(rim, fan))) !== undefined;
}

/** Whether the line from the shape's centre to a point goes into an aperture, or ends on the wall that it is set on. */
function hides(door: Opening, form: Form, point: Float64Array): boolean {
  const [from, to] = [form.pose.position, point].map((end) => door.simulated.pose.localPoint(end));
  if (to[2] > FLUSH * door.halfSpan) return false;
  const [x, y] = vec3d.lerp(from, to, to[2] < 0 ? from[2] / (from[2] - to[2]) : 1);
  return door.contains(x, y);
}
