import { vec3d } from 'wgpu-matrix';
import type { World } from '../../../engine/ecs/world.ts';
import type { Opening } from '../../portals/opening.ts';
import { Openings } from '../../portals/openings.ts';
import { poseAt, radiusOf } from '../box.ts';
import { catchUp } from '../catch-up.ts';
import { type Form, mapForm } from '../form.ts';
import { Rapier } from '../rapier.ts';
import { FLUSH } from '../scenery/seam.ts';
import type { Sheet } from '../sheets.ts';
import { follow, readLine, type Stop, type Stretch } from './follow.ts';
import { type Move, meet, type Obstacle, obstaclesIn, sheetsRound } from './obstacles.ts';
import { type Cast, type CastOptions, exitForMatter, type Hit, type QueryFilter } from './query.ts';
import { formOfShape, type QueryShape } from './query-shape.ts';
import { type Touch, touch } from './touch.ts';

/** For `castShape`. */
export interface ShapeCastOptions extends CastOptions {
  readonly shape: QueryShape;
}

/** A stretch is cut into strides, the first this many of the shape's radii, so that each gathers only what is near. */
const FIRST_STRIDE = 8;
const STRIDE_GROWTH = 1.5;

interface Stride extends Move {
  readonly along: Float64Array;
  readonly length: number;
}

/** Moves a shape along a line, through apertures as a traveler would go, until it touches something. The segments follow its centre. */
export function castShape(world: World, options: ShapeCastOptions): Cast {
  const line = readLine(world, 'castShape', options);
  const start = formOfShape('castShape.shape', options.shape, line.origin);
  catchUp(world);
  return follow(world, line, exitForMatter, (stretch) => {
    const form = mapForm(stretch.through, start);
    form.pose.position.set(stretch.from);
    return slide(world, stretch, form, options);
  });
}

function slide(world: World, { room, along, reach, wayIn, cameBy }: Stretch, start: Form, filter: QueryFilter): Stop | undefined {
  for (let gone = 0, most = FIRST_STRIDE * radiusOf(start); gone <= reach; gone += most, most *= STRIDE_GROWTH) {
    const length = Math.min(most, reach - gone);
    const form = mapForm(poseAt(vec3d.mulScalar(along, gone)), start);
    const stop = take(world, { room, form, along, length, wayIn, cameBy, travel: vec3d.mulScalar(along, length) }, filter);
    if (stop) return { hit: stop.hit, gone: gone + stop.gone };
  }
  return undefined;
}

/**
 * A corner may dip into an aperture that the centre misses.
 * The wall that it seems to hit there is not real, so the stride is taken again.
 */
function take(world: World, stride: Stride, filter: QueryFilter): Stop | undefined {
  const sheets = sheetsRound(world, stride);
  const stop = firstStop(world, sheets, stride, filter);
  if (!stop || sheets.length > 1) return stop;
  const door = [...world.resource(Openings).simulated.in(stride.room)].find((opening) => opensAt(opening, stop.hit));
  return door ? firstStop(world, sheetsRound(world, stride, door), stride, filter) : stop;
}

function opensAt(opening: Opening, { point, normal }: Hit): boolean {
  const { pose } = opening.simulated;
  const [x, y, z] = pose.localPoint(point);
  const isOnIt = Math.abs(z) <= FLUSH * opening.halfSpan && opening.contains(x, y);
  return isOnIt && exitForMatter(opening) !== null && vec3d.dot(normal, pose.direction([0, 0, 1])) > Math.SQRT1_2;
}

function firstStop(world: World, sheets: readonly Sheet[], stride: Stride, filter: QueryFilter): Stop | undefined {
  const rapier = world.resource(Rapier);
  const stops = obstaclesIn(world, sheets, stride, filter).flatMap((obstacle) => {
    const met = meet(rapier, obstacle, (other) => touch(rapier, stride.form, stride.along, stride.length, other));
    return met ? [{ gone: Math.min(met.gone, stride.length), hit: hitOn(obstacle, met) }] : [];
  });
  return stops.sort((a, b) => a.gone - b.gone)[0];
}

function hitOn({ entity, body, sheet }: Obstacle, { point, normal }: Touch): Hit {
  return { entity, body, room: sheet.room || null, point: sheet.start.point(point), normal: sheet.start.direction(normal) };
}
