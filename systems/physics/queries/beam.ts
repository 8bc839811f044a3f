import { vec3d } from 'wgpu-matrix';
import type { Entity } from '../../../engine/ecs/entity.ts';
import { heightAbove, OFFSET, openPlane, type Plane, planeOf } from '../../../engine/math/plane.ts';
import { cornersOf, planeThrough } from '../../../engine/math/polytope.ts';
import { Similarity } from '../../../engine/math/similarity.ts';
import { clamp } from '../../../engine/math/vector.ts';
import { COINCIDENT, ON_PLANE, type Opening, through } from '../../portals/opening.ts';
import { rimOf } from '../../portals/outline.ts';
import type { Route } from '../route.ts';
import { polygonOf } from './fit/patch.ts';

/** Of an aperture's size: an edge shorter than this bounds nothing, and a window that is no wider shows nothing. */
const HAIRLINE = 1e-7;

/** Every line from an eye that goes by one route, were nothing in the way. It is in the coordinates of the eye's room. */
export interface Beam {
  readonly room: Entity;
  readonly hops: Route;
  /** From the eye's room to the one that the beam has reached. */
  readonly through: Similarity;
  /** The beam is above all of these. The first is the plane of the latest aperture. */
  readonly bounds: readonly Plane[];
  /** None of it is nearer to the eye than this. */
  readonly nearest: number;
}

export function wholeRoom(room: Entity): Beam {
  return { room, hops: [], through: new Similarity(), bounds: [], nearest: 0 };
}

/** The part of a beam that goes into an aperture of its room, if any does. */
export function narrow(beam: Beam, eye: Float64Array, entry: Opening, exit: Opening): Beam | undefined {
  const pose = beam.through.inverse().times(entry.simulated.pose);
  const [x, y, z] = pose.localPoint(eye);
  if (z < -ON_PLANE) return undefined;
  const size = entry.halfSpan * pose.scale;
  const rim = rimOf(entry, 'outside').map((corner) => pose.point(corner));
  const [wayIn] = beam.bounds;
  if (wayIn && rim.every((corner) => heightAbove(wayIn, corner) < COINCIDENT * size)) return undefined;

  const window = beam.bounds.reduce((left, plane) => left.clip(plane[0], plane[1], plane[2], plane[OFFSET]), polygonOf(rim));
  const sides = sidesThrough(eye, cornersOf(window), HAIRLINE * size);
  if (sides.length < 3) return undefined;
  const aside = [x - clamp(x, -entry.halfWidth, entry.halfWidth), y - clamp(y, -entry.halfHeight, entry.halfHeight)];
  const isInDoorway = z <= ON_PLANE;
  if (isInDoorway && !entry.contains(x, y)) return undefined;
  return {
    room: exit.simulated.room,
    hops: [...beam.hops, { entry: entry.entity, exit: exit.entity }],
    through: through(entry, exit, 'simulated', new Similarity()).times(beam.through),
    bounds: [planeOf(pose, -1, openPlane()), ...(isInDoorway ? beam.bounds : sides)],
    nearest: Math.hypot(...aside, z) * pose.scale,
  };
}

/** The corners run counter-clockwise as the eye sees them. */
function sidesThrough(eye: Float64Array, corners: readonly Float64Array[], hairline: number): Plane[] {
  return corners.flatMap((corner, i) => {
    const edge = vec3d.subtract(corners[(i + 1) % corners.length], corner);
    if (vec3d.length(edge) <= hairline) return [];
    return [planeThrough(eye, vec3d.cross(vec3d.normalize(edge), vec3d.divScalar(vec3d.subtract(corner, eye), hairline)))];
  });
}
