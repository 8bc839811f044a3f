import { vec3d } from 'wgpu-matrix';
import { type Entity, NO_ENTITY } from '../../../engine/ecs/entity.ts';
import type { World } from '../../../engine/ecs/world.ts';
import { Openings } from '../../portals/openings.ts';
import { Sweep } from '../../portals/sweep.ts';
import { poseAt, radiusOf } from '../box.ts';
import { catchUp } from '../catch-up.ts';
import { type Form, mapForm, rapierShape } from '../form.ts';
import { AT_REST, fromXyz, Rapier, xyz, xyzw } from '../rapier.ts';
import type { Hop } from '../route.ts';
import { formOfShape, obstaclesRound, type QueryShape } from './obstacles.ts';
import { type Cast, type CastOptions, exitForMatter, type Hit, readCast, type Segment } from './query.ts';

export interface ShapeCastOptions extends CastOptions {
  readonly shape: QueryShape;
}

/** A stretch is cut into strides, the first this many of the shape's radii, so that each gathers only what is near. */
const FIRST_STRIDE = 8;
const STRIDE_GROWTH = 1.5;

/** Moves a shape along a line, through apertures as a traveler would go, until it touches something. The segments follow its centre. */
export function castShape(world: World, options: ShapeCastOptions): Cast {
  catchUp(world);
  const { origin, direction, length, maxHops } = readCast('castShape', options);
  const start = formOfShape('castShape.shape', options.shape, origin);
  const sweep = new Sweep(world.resource(Openings), 'simulated', 'simulated');
  const segments: Segment[] = [];
  const hops: Hop[] = [];
  sweep.begin(options.room ?? NO_ENTITY, origin, vec3d.addScaled(origin, direction, length));
  for (;;) {
    const { room, time: startTime } = sweep;
    const through = sweep.through.copy();
    const form = mapForm(through.times(poseAt(vec3d.mulScalar(direction, startTime * length))), start);
    const goesOn = sweep.next({ route: exitForMatter });
    const along = through.direction(direction);
    const reach = ((goesOn ? sweep.time : 1) - startTime) * length * through.scale;
    const { hit, gone } = slide(world, room, form, along, reach, options);
    segments.push({ room: room || null, from: form.pose.position, to: vec3d.addScaled(form.pose.position, along, gone) });
    if (hit || !goesOn || hops.length === maxHops)
      return { hit, distance: startTime * length + gone / through.scale, segments, hops, through };
    hops.push({ entry: sweep.entry.entity, exit: sweep.exit.entity });
  }
}

interface Stop {
  readonly hit: Hit | null;
  readonly gone: number;
}

function slide(world: World, room: Entity, form: Form, along: Float64Array, reach: number, options: ShapeCastOptions): Stop {
  let gone = 0;
  for (let most = FIRST_STRIDE * radiusOf(form); ; most *= STRIDE_GROWTH) {
    const stride = Math.min(most, reach - gone);
    const stop = firstTouch(world, room, mapForm(poseAt(vec3d.mulScalar(along, gone)), form), along, stride, options);
    if (stop) return { hit: stop.hit, gone: gone + stop.gone };
    gone += stride;
    if (stride < most) return { hit: null, gone: reach };
  }
}

function firstTouch(
  world: World,
  room: Entity,
  form: Form,
  along: Float64Array,
  stride: number,
  options: ShapeCastOptions,
): Stop | undefined {
  const rapier = world.resource(Rapier);
  const shape = rapierShape(rapier, form);
  let first: Stop | undefined;
  for (const { form: other, sheet, entity, body, isThere } of obstaclesRound(world, room, form, vec3d.mulScalar(along, stride), options)) {
    const { position, rotation } = other.pose;
    const moving = [shape, xyz(form.pose.position), xyzw(form.pose.rotation), xyz(along)] as const;
    const touch = rapierShape(rapier, other).castShape(xyz(position), xyzw(rotation), AT_REST, ...moving, 0, first?.gone ?? stride, false);
    if (!touch) continue;
    const frame = poseAt(position, rotation);
    const point = frame.point(fromXyz(touch.witness1));
    if (!isThere(point)) continue;
    const normal = sheet.start.direction(frame.direction(fromXyz(touch.normal1)));
    first = { gone: touch.time_of_impact, hit: { entity, body, room: sheet.room || null, point: sheet.start.point(point), normal } };
  }
  return first;
}
