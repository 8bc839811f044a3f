import { vec3d } from 'wgpu-matrix';
import { type Entity, NO_ENTITY } from '../../../engine/ecs/entity.ts';
import type { World } from '../../../engine/ecs/world.ts';
import { Similarity } from '../../../engine/math/similarity.ts';
import { vector3 } from '../../../engine/math/vector.ts';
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
  /** The aperture that it starts at, and the one in the room before that led there. */
  readonly wayIn?: Opening;
  readonly cameBy?: Opening;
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

/** Walks a line through apertures. It is the stretch that it has got to, and can be used again. */
export class Trail implements Stretch {
  room = NO_ENTITY;
  readonly from = vector3();
  readonly along = vector3();
  reach = 0;
  readonly through = new Similarity();
  wayIn: Opening | undefined;
  cameBy: Opening | undefined;
  wayOut: Opening | undefined;
  /** How far along the line the stretch starts, in the first room's metres. */
  before = 0;
  readonly #sweep: Sweep;
  readonly #router: Router;
  readonly #origin = vector3();
  readonly #direction = vector3();
  #length = 0;

  constructor(world: World, route: Router['route']) {
    this.#sweep = new Sweep(world.resource(Openings), 'simulated', 'simulated');
    this.#router = { route };
  }

  /** The latest aperture gone into, and the one come out of. */
  get hop(): Hop {
    return { entry: this.#sweep.entry.entity, exit: this.#sweep.exit.entity };
  }

  begin(room: Entity, origin: Float64Array, direction: Float64Array, length: number): this {
    vec3d.copy(origin, this.#origin);
    vec3d.copy(direction, this.#direction);
    this.#length = length;
    this.#sweep.begin(room, origin, vec3d.addScaled(origin, direction, length, this.from));
    return this.next();
  }

  /** Goes on through `wayOut`. */
  next(): this {
    const sweep = this.#sweep;
    const through = sweep.through.copy(this.through);
    this.room = sweep.room;
    this.before = sweep.time * this.#length;
    through.point(vec3d.addScaled(this.#origin, this.#direction, this.before, this.from), this.from);
    through.direction(this.#direction, this.along);
    this.wayIn = sweep.hops > 0 ? sweep.exit : undefined;
    this.cameBy = this.wayIn && sweep.entry;
    this.wayOut = sweep.next(this.#router) ? sweep.entry : undefined;
    this.reach = ((this.wayOut ? sweep.time : 1) * this.#length - this.before) * through.scale;
    return this;
  }
}

/** Follows a line through apertures, a stretch at a time, until `findStop` finds something in one or a limit is reached. */
export function follow(world: World, line: Line, route: Router['route'], findStop: (stretch: Stretch) => Stop | undefined): Cast {
  const { origin, direction, maxDistance, maxHops } = line;
  const segments: Segment[] = [];
  const hops: Hop[] = [];
  for (const trail = new Trail(world, route).begin(line.room, origin, direction, maxDistance); ; trail.next()) {
    const { room, from, along, through } = trail;
    const { hit, gone } = findStop(trail) ?? { hit: null, gone: trail.reach };
    segments.push({ room: room || null, from: vec3d.clone(from), to: vec3d.addScaled(from, along, gone) });
    if (!hit && !trail.wayOut) return { hit, distance: maxDistance, segments, hops, through };
    if (hit || hops.length === maxHops) return { hit, distance: trail.before + gone / through.scale, segments, hops, through };
    hops.push(trail.hop);
  }
}
