import { vec3d } from 'wgpu-matrix';
import type { World } from '../../../engine/ecs/world.ts';
import { poseAt, radiusOf } from '../box.ts';
import { catchUp } from '../catch-up.ts';
import { type Form, mapForm, rapierShape } from '../form.ts';
import { AT_REST, fromXyz, Rapier, type RapierModule, xyz, xyzw } from '../rapier.ts';
import { follow, readLine, type Stop, type Stretch } from './follow.ts';
import { meet, type Obstacle, obstaclesIn, sheetsRound } from './obstacles.ts';
import { type Cast, type CastOptions, exitForMatter, type Hit, type QueryFilter } from './query.ts';
import { formOfShape, type QueryShape } from './query-shape.ts';

export interface ShapeCastOptions extends CastOptions {
  readonly shape: QueryShape;
}

/** A stretch is cut into strides, the first this many of the shape's radii, so that each gathers only what is near. */
const FIRST_STRIDE = 8;
const STRIDE_GROWTH = 1.5;
/** Rapier's cast stops within a fixed length of the truth, so every shape is brought to this size for it, and to the origin. */
const WORKING_RADIUS = 10;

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

function slide(world: World, { room, along, reach }: Stretch, start: Form, filter: QueryFilter): Stop | undefined {
  for (let gone = 0, most = FIRST_STRIDE * radiusOf(start); gone <= reach; gone += most, most *= STRIDE_GROWTH) {
    const stride = Math.min(most, reach - gone);
    const move = { room, form: mapForm(poseAt(vec3d.mulScalar(along, gone)), start), travel: vec3d.mulScalar(along, stride) };
    const rapier = world.resource(Rapier);
    const stops = obstaclesIn(world, sheetsRound(world, move), move, filter).flatMap((obstacle) => {
      const met = meet(rapier, obstacle, (other) => touch(rapier, move.form, along, stride, other));
      return met ? [{ gone: gone + met.gone, hit: hitOn(obstacle, met) }] : [];
    });
    if (stops.length > 0) return stops.reduce((first, stop) => (stop.gone < first.gone ? stop : first));
  }
  return undefined;
}

interface Touch {
  readonly gone: number;
  readonly point: Float64Array;
  readonly normal: Float64Array;
}

/** A shape that already overlaps the other and is on its way out does not touch it. */
function touch(rapier: RapierModule, form: Form, along: Float64Array, stride: number, other: Form): Touch | undefined {
  const lens = poseAt(form.pose.position);
  lens.scale = radiusOf(form) / WORKING_RADIUS;
  const [mover, target] = [form, other].map((each) => mapForm(lens.inverse(), each));
  const moving = [rapierShape(rapier, mover), xyz(mover.pose.position), xyzw(mover.pose.rotation), xyz(along)] as const;
  const { position, rotation } = target.pose;
  const met = rapierShape(rapier, target).castShape(xyz(position), xyzw(rotation), AT_REST, ...moving, 0, stride / lens.scale, false);
  if (!met) return undefined;
  const frame = lens.times(poseAt(position, rotation));
  return {
    gone: met.time_of_impact * lens.scale,
    point: frame.point(fromXyz(met.witness1)),
    normal: frame.direction(fromXyz(met.normal1)),
  };
}

function hitOn({ entity, body, sheet }: Obstacle, { point, normal }: Touch): Hit {
  return { entity, body, room: sheet.room || null, point: sheet.start.point(point), normal: sheet.start.direction(normal) };
}
