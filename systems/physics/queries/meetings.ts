// What a ray meets in one room.
import type * as R from '@dimforge/rapier3d-compat';
import { vec3d } from 'wgpu-matrix';
import { heightAbove } from '../../../engine/math/plane.ts';
import type { Opening } from '../../portals/opening.ts';
import { fromXyz, xyz } from '../rapier.ts';
import { FLUSH } from '../scenery/seam.ts';
import type { Space } from '../space.ts';
import type { Tag } from '../tag.ts';
import type { Stretch } from './follow.ts';
import { gatePlanesOf } from './obstacles.ts';

export interface Meeting {
  readonly tag: Tag;
  readonly gone: number;
  readonly normal: Float64Array;
}

/** Where a stretch first meets each collider that is really there, nearest first. */
export function meetingsAlong(space: Space, stretch: Stretch): Meeting[] {
  return rawMeetings(space, stretch)
    .flatMap((raw) => (raw.tag.copy ? withBody(space, stretch, raw) : withScenery(space, stretch, raw)) ?? [])
    .filter(({ gone }) => gone <= stretch.reach)
    .sort((a, b) => a.gone - b.gone || a.tag.part.entity - b.tag.part.entity);
}

function rawMeetings(space: Space, { from, along, reach }: Stretch): Meeting[] {
  const found: Meeting[] = [];
  space.placeColliders();
  space.physics.intersectionsWithRay(new space.rapier.Ray(xyz(from), xyz(along)), reach, true, (hit) => {
    const tag = space.tagOf(hit.collider.handle);
    if (tag && !tag.privateTo && !space.fresh.has(tag)) found.push(meetingOf(tag, hit, along));
    return true;
  });
  return [...found, ...[...space.fresh].flatMap((tag) => castAt(space, tag, from, along, reach) ?? [])];
}

function castAt({ rapier }: Space, tag: Tag, from: Float64Array, along: Float64Array, reach: number): Meeting | undefined {
  const hit = tag.collider.castRayAndGetNormal(new rapier.Ray(xyz(from), xyz(along)), reach, true);
  return hit ? meetingOf(tag, hit, along) : undefined;
}

/** Rapier gives no normal from inside a collider. */
function meetingOf(tag: Tag, hit: Pick<R.RayIntersection, 'normal' | 'timeOfImpact'>, along: Float64Array): Meeting {
  const normal = fromXyz(hit.normal);
  return { tag, gone: hit.timeOfImpact, normal: vec3d.length(normal) > 0 ? normal : vec3d.negate(along) };
}

/** A ray that meets a straddler's ghost half may go on to meet its real one. */
function withBody(space: Space, { from, along, reach }: Stretch, raw: Meeting): Meeting | undefined {
  if (raw.tag.copy?.sheet.isRemote) return undefined;
  let [enters, leaves] = [raw.gone, reach];
  for (const plane of gatePlanesOf(raw.tag)) {
    const [height, climb] = [heightAbove(plane, from), vec3d.dot(plane, along)];
    if (climb > 0) enters = Math.max(enters, -height / climb);
    else if (climb < 0) leaves = Math.min(leaves, -height / climb);
    else if (height < 0) return undefined;
  }
  if (enters > leaves) return undefined;
  if (enters === raw.gone) return raw;
  const later = castAt(space, raw.tag, vec3d.addScaled(from, along, enters), along, leaves - enters);
  return later && { ...later, gone: enters + later.gone };
}

/** An aperture wins against a wall in its own plane, going in and coming out. */
function withScenery(space: Space, stretch: Stretch, raw: Meeting): Meeting | undefined {
  const { from, along, wayIn, wayOut } = stretch;
  const isOn = ({ simulated, halfSpan }: Opening, { gone }: Meeting): boolean =>
    simulated.pose.localPoint(vec3d.addScaled(from, along, gone))[2] <= FLUSH * halfSpan;
  const meeting = wayIn && isOn(wayIn, raw) ? pastWall(space, stretch, wayIn, raw.tag) : raw;
  return meeting && wayOut && isOn(wayOut, meeting) ? undefined : meeting;
}

/** The rest of the collider is looked for from just clear of the exit, and the face that is found is then met by the true ray. */
function pastWall(space: Space, { from, along }: Stretch, exit: Opening, tag: Tag): Meeting | undefined {
  const lift = exit.simulated.pose.vector([0, 0, FLUSH * exit.halfSpan]);
  const lifted = castAt(space, tag, vec3d.add(from, lift), along, Infinity);
  if (!lifted || lifted.gone === 0) return lifted;
  return { ...lifted, gone: Math.max(lifted.gone + vec3d.dot(lift, lifted.normal) / vec3d.dot(along, lifted.normal), 0) };
}
