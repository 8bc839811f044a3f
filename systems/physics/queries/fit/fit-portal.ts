import { mat4d, vec3d } from 'wgpu-matrix';
import { Aperture } from '../../../../components/portal.ts';
import type { Entity } from '../../../../engine/ecs/entity.ts';
import { field, type Quat, type Vec3 } from '../../../../engine/ecs/fields.ts';
import { requireFields } from '../../../../engine/ecs/schema.ts';
import type { World } from '../../../../engine/ecs/world.ts';
import { heightAbove, type Plane } from '../../../../engine/math/plane.ts';
import type { Ball } from '../../../../engine/math/polytope.ts';
import type { Similarity } from '../../../../engine/math/similarity.ts';
import { Openings } from '../../../portals/openings.ts';
import { rimOf } from '../../../portals/outline.ts';
import { catchUp } from '../../catch-up.ts';
import { rigidFrame } from '../../poses.ts';
import { fromXyz, Rapier, xyz } from '../../rapier.ts';
import { FLUSH } from '../../scenery/seam.ts';
import { Spaces } from '../../space.ts';
import type { Tag } from '../../tag.ts';
import { checkFilter, isIgnored, passes, readDirection, readPoint, readRoom, type Vector } from '../query.ts';
import { nearestSpot, type Search } from './nearest-spot.ts';
import { gapsIn } from './patch.ts';
import { faceAt, footprintOf, type Site, survey } from './survey.ts';

/** For `fitPortal`: a point on a surface, and the aperture that is wanted there. */
export interface FitOptions {
  /** These three are as in a ray's `Hit`. */
  readonly room: Entity | null;
  readonly point: Vector;
  readonly normal: Vector;
  /**
   * The aperture's top is as near this way as the surface allows. +Y by default.
   * Where it is along the normal, -Z stands in, and then +Y.
   */
  readonly up?: Vector;
  /** As in an `Aperture` at a scale of 1. */
  readonly width: number;
  readonly height: number;
  readonly shape?: 'rectangle' | 'ellipse';
  /** How far the centre may slide from the point, in metres. By default half the diagonal, which gets it out of a square corner. */
  readonly nudge?: number;
  /** Apertures and colliders that are not there, along with their children: the portal being moved, above all. */
  readonly ignore?: readonly Entity[];
}

const MESSAGES = {
  'no-surface': 'There is nothing solid at that point.',
  'on-a-body': 'That surface belongs to a body, which may move.',
  'not-flat': 'The surface there is curved, or does not face along the normal.',
  'too-small': 'The flat surface there is too small for the portal.',
  obstructed: 'Something that stands on the surface is in the way.',
  'overlaps-portal': 'Another portal is in the way.',
} as const;

/** Why `fitPortal` found no place. It is stable, unlike the `message` that comes with it. */
export type NoFitReason = keyof typeof MESSAGES;

/** What `fitPortal` answers: a pose for the aperture and the surface that it lies on, or why there is none. */
export type Fit =
  | { readonly fits: true; readonly room: Entity | null; readonly position: Vec3; readonly rotation: Quat; readonly surface: Entity }
  | { readonly fits: false; readonly reason: NoFitReason; readonly message: string };

// Shares of half the aperture's longer side, like `FLUSH`.
const HEADROOM = 0.05;
const GRAIN = 1e-6;
/** The sine of the least angle from the normal at which `up` still says which way to turn. */
const LEAST_LEAN = 1e-3;

const FIT_FIELDS = {
  width: Aperture.fields.width,
  height: Aperture.fields.height,
  shape: Aperture.fields.shape,
  nudge: field.number(0, { min: 0, max: 1e6 }),
};

/** Finds the nearest pose to a hit at which an aperture lies flush on fixed scenery, or says why there is none. It changes nothing. */
export function fitPortal(world: World, options: FitOptions): Fit {
  const room = readRoom(world, 'fitPortal.room', options.room);
  const point = readPoint('fitPortal.point', options.point);
  const normal = readDirection('fitPortal.normal', options.normal);
  const up = readDirection('fitPortal.up', options.up ?? [0, 1, 0]);
  const search = readSearch(options);
  checkFilter('fitPortal', options);
  catchUp(world);

  const { halfWidth, halfHeight } = search.outline;
  const halfSpan = Math.max(halfWidth, halfHeight);
  const flush = FLUSH * halfSpan;
  const surface = findSurface(world, room, { centre: point, radius: flush }, normal, options);
  if (typeof surface === 'string') return refuse(surface);

  const frame = frameOn(surface.plane, point, up);
  const radius = search.nudge + 1.1 * Math.hypot(halfWidth, halfHeight);
  const spot = findSpot(world, room, { frame, radius, flush, headroom: HEADROOM * halfSpan, grain: search.grain }, search, options);
  if (typeof spot === 'string') return refuse(spot);
  const [x, y, z] = frame.point(spot);
  const [i, j, k, w] = frame.rotation;
  return { fits: true, room: room || null, position: [x, y, z], rotation: [i, j, k, w], surface: surface.entity };
}

function readSearch({ width, height, shape, nudge }: FitOptions): Search {
  requireFields(FIT_FIELDS, { width: width ?? null, height: height ?? null, shape, nudge }, 'fitPortal');
  return {
    outline: { halfWidth: width / 2, halfHeight: height / 2, isEllipse: shape === 'ellipse' },
    nudge: nudge ?? Math.hypot(width, height) / 2,
    grain: (GRAIN * Math.max(width, height)) / 2,
  };
}

function refuse(reason: NoFitReason): Fit {
  return { fits: false, reason, message: MESSAGES[reason] };
}

function tagsNear(world: World, room: Entity, { centre, radius }: Ball, { ignore }: FitOptions): Tag[] {
  const space = world.resource(Spaces).byRoom.get(room);
  space?.placeColliders();
  return (space?.near(centre, radius) ?? []).filter((tag) => passes(world, tag, { ignore }));
}

interface Surface {
  readonly entity: Entity;
  readonly plane: Plane;
}

function findSurface(world: World, room: Entity, spot: Ball, normal: Float64Array, options: FitOptions): Surface | NoFitReason {
  const touched = tagsNear(world, room, spot, options).filter(({ collider }) => {
    const nearest = collider.projectPoint(xyz(spot.centre), true);
    return nearest !== null && vec3d.distance(fromXyz(nearest.point), spot.centre) <= spot.radius;
  });
  for (const { solid, part } of touched) {
    const plane = solid && !solid.isKinematic && faceAt(world.resource(Rapier), solid.form, spot, normal);
    if (plane) return { entity: part.entity, plane };
  }
  if (touched.length === 0) return 'no-surface';
  return touched.some(({ solid }) => !solid || solid.isKinematic) ? 'on-a-body' : 'not-flat';
}

function frameOn(plane: Plane, point: Float64Array, up: Float64Array): Similarity {
  const rights = [up, [0, 0, -1], [0, 1, 0]].map((top) => vec3d.cross(top, plane));
  const x = vec3d.normalize(rights.find((right) => vec3d.length(right) > LEAST_LEAN) as Float64Array);
  const matrix = mat4d.translation(vec3d.addScaled(point, plane, -heightAbove(plane, point)));
  mat4d.setAxis(matrix, x, 0, matrix);
  return rigidFrame(mat4d.setAxis(matrix, vec3d.cross(plane, x), 1, matrix));
}

/** Bodies are never in the way: a portal may open under a crate. The reason is the first demand that cannot be met. */
function findSpot(world: World, room: Entity, site: Site, search: Search, options: FitOptions): Float64Array | NoFitReason {
  const { frame, radius, flush } = site;
  const solids = tagsNear(world, room, { centre: frame.position, radius }, options).flatMap(({ solid }) => solid ?? []);
  const surveys = solids.map((solid) => survey(world.resource(Rapier), site, solid.form));
  const backing = surveys.flatMap(({ backing }, i) => (solids[i].isKinematic ? [] : backing));
  const obstructions = surveys.flatMap(({ obstructions }) => obstructions);
  const gaps = gapsIn(rimOf({ halfWidth: radius, halfHeight: radius, isEllipse: false }, 'outside'), backing, flush / 2);
  const portals = [...world.resource(Openings).simulated.in(room)]
    .filter(({ entity, simulated }) => simulated.isValid && !isIgnored(world, entity, options.ignore))
    .map((opening) => footprintOf(site, opening))
    .filter((patch) => patch.length > 0);

  const spot = nearestSpot(search, [...gaps, ...obstructions, ...portals], obstructions);
  if (spot) return spot;
  if (!nearestSpot(search, gaps)) return 'too-small';
  return nearestSpot(search, [...gaps, ...obstructions], obstructions) ? 'overlaps-portal' : 'obstructed';
}
