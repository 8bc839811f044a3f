import { vec3d } from 'wgpu-matrix';
import type { World } from '../../../engine/ecs/world.ts';
import { poseAt, radiusOf } from '../box.ts';
import { catchUp } from '../catch-up.ts';
import { type Form, mapForm, rapierShape } from '../form.ts';
import { AT_REST, fromXyz, Rapier, type RapierModule, xyz, xyzw } from '../rapier.ts';
import { follow, readLine, type Stop, type Stretch } from './follow.ts';
import { formOfShape, type Obstacle, obstaclesRound, type QueryShape } from './obstacles.ts';
import { type Cast, type CastOptions, exitForMatter, type QueryFilter } from './query.ts';

export interface ShapeCastOptions extends CastOptions {
  readonly shape: QueryShape;
}

/** A stretch is cut into strides, the first this many of the shape's radii, so that each gathers only what is near. */
const FIRST_STRIDE = 8;
const STRIDE_GROWTH = 1.5;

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

function slide(world: World, stretch: Stretch, form: Form, filter: QueryFilter): Stop | undefined {
  const { room, along, reach } = stretch;
  for (let gone = 0, most = FIRST_STRIDE * radiusOf(form); gone <= reach; gone += most, most *= STRIDE_GROWTH) {
    const stride = Math.min(most, reach - gone);
    const moved = mapForm(poseAt(vec3d.mulScalar(along, gone)), form);
    const [first] = obstaclesRound(world, room, moved, vec3d.mulScalar(along, stride), filter)
      .flatMap((obstacle) => touch(world.resource(Rapier), moved, along, stride, obstacle) ?? [])
      .sort((a, b) => a.gone - b.gone);
    if (first) return { hit: first.hit, gone: gone + first.gone };
  }
  return undefined;
}

function touch(rapier: RapierModule, form: Form, along: Float64Array, stride: number, obstacle: Obstacle): Stop | undefined {
  const { entity, body, sheet } = obstacle;
  const { position, rotation } = obstacle.form.pose;
  const moving = [rapierShape(rapier, form), xyz(form.pose.position), xyzw(form.pose.rotation), xyz(along)] as const;
  const met = rapierShape(rapier, obstacle.form).castShape(xyz(position), xyzw(rotation), AT_REST, ...moving, 0, stride, false);
  if (!met) return undefined;
  const frame = poseAt(position, rotation);
  const point = frame.point(fromXyz(met.witness1));
  if (!obstacle.isThere(point)) return undefined;
  const normal = sheet.start.direction(frame.direction(fromXyz(met.normal1)));
  return { gone: met.time_of_impact, hit: { entity, body, room: sheet.room || null, point: sheet.start.point(point), normal } };
}
