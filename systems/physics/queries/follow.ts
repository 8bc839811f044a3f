import { vec3d } from 'wgpu-matrix';
import type { Entity } from '../../../engine/ecs/entity.ts';
import type { World } from '../../../engine/ecs/world.ts';
import type { Similarity } from '../../../engine/math/similarity.ts';
import type { Opening } from '../../portals/opening.ts';
import { Openings } from '../../portals/openings.ts';
import { type Router, Sweep } from '../../portals/sweep.ts';
import type { Hop } from '../route.ts';
import {
  type Cast,
  type CastOptions,
  checkFilter,
  type Hit,
  type Limits,
  readDirection,
  readLimits,
  readPoint,
  readRoom,
  type Segment,
} from './query.ts';

/** A cast's options, checked, with the direction made a unit. */
export interface Line extends Limits {
  readonly room: Entity;
  readonly origin: Float64Array;
  readonly direction: Float64Array;
}

/** The part of a line that is between two apertures, in the coordinates and metres of its own room. */
export interface Stretch {
  readonly room: Entity;
  readonly from: Float64Array;
  readonly along: Float64Array;
  readonly reach: number;
  /** From the first room's coordinates. */
  readonly through: Similarity;
  readonly wayIn?: Opening;
  readonly wayOut?: Opening;
}

export interface Stop {
  readonly hit: Hit;
  /** Along the stretch. */
  readonly gone: number;
}

export function readLine(world: World, name: string, options: CastOptions): Line {
  checkFilter(name, options);
  return {
    room: readRoom(world, `${name}.room`, options.room),
    origin: readPoint(`${name}.origin`, options.origin),
    direction: readDirection(`${name}.direction`, options.direction),
    ...readLimits(name, options),
  };
}

/** Follows a line through apertures, a stretch at a time, until `findStop` finds something in one or a limit is reached. */
export function follow(world: World, line: Line, route: Router['route'], findStop: (stretch: Stretch) => Stop | undefined): Cast {
  const { origin, direction, maxDistance, maxHops } = line;
  const sweep = new Sweep(world.resource(Openings), 'simulated', 'simulated');
  const segments: Segment[] = [];
  const hops: Hop[] = [];
  sweep.begin(line.room, origin, vec3d.addScaled(origin, direction, maxDistance));
  for (;;) {
    const { room } = sweep;
    const before = sweep.time * maxDistance;
    const through = sweep.through.copy();
    const from = through.point(vec3d.addScaled(origin, direction, before));
    const along = through.direction(direction);
    const wayIn = hops.length > 0 ? sweep.exit : undefined;
    const wayOut = sweep.next({ route }) ? sweep.entry : undefined;
    const reach = ((wayOut ? sweep.time : 1) * maxDistance - before) * through.scale;

    const { hit, gone } = findStop({ room, from, along, reach, through, wayIn, wayOut }) ?? { hit: null, gone: reach };
    segments.push({ room: room || null, from, to: vec3d.addScaled(from, along, gone) });
    if (!hit && !wayOut) return { hit, distance: maxDistance, segments, hops, through };
    if (hit || hops.length === maxHops) return { hit, distance: before + gone / through.scale, segments, hops, through };
    hops.push({ entry: sweep.entry.entity, exit: sweep.exit.entity });
  }
}
