import { vec3d } from 'wgpu-matrix';
import { type Entity, NO_ENTITY } from '../../engine/ecs/entity.ts';
import { heightAbove, openPlane, planeOf } from '../../engine/math/plane.ts';
import { resetSimilarity, Similarity } from '../../engine/math/similarity.ts';
import { put3, vector3 } from '../../engine/math/vector.ts';
import { empty } from '../../engine/pool.ts';
import type { ByRoom } from './by-room.ts';
import { COINCIDENT, type Moment, ON_PLANE, type Opening, through } from './opening.ts';
import type { OpeningIndex } from './openings.ts';

/** A backstop for two apertures that face each other across next to nothing. */
export const MOST_HOPS = 1024;

/** Decides which apertures are there for whatever is being swept, and where each leads. */
export interface Router {
  route(opening: Opening): Opening | null;
}

/**
 * Follows a moving point through apertures, one hop at a time. Each aperture is met in its own frame,
 * with the start of the path taken at one moment and its end at another, so it may itself be moving.
 */
export class Sweep {
  /** The whole path, mapped into the room that it has reached. Only the part after `time` is really there. */
  room = NO_ENTITY;
  readonly from = vector3();
  readonly to = vector3();
  /** Of the latest hop, from 0 at the start of the path to 1 at its end. */
  time = 0;
  hops = 0;
  /** Once it has finished: how much farther the path could have gone, any way, with no chance of meeting an aperture. */
  clearance = 0;
  /** Through all the hops so far, at the later moment. */
  readonly through = new Similarity();

  /** The latest hop: its ends, its mapping at each moment, and where it met the entry, in the entry's coordinates. */
  entry!: Opening;
  exit!: Opening;
  readonly hopAtStart = new Similarity();
  readonly hop = new Similarity();
  readonly hit = vector3();

  /** The apertures whose plane the latest stretch passed from back to front. A stretch ends at a hop, or where the path does. */
  readonly passedFromBehind: Opening[] = [];

  readonly #openings: ByRoom<Opening>;
  readonly #start: Moment;
  readonly #end: Exclude<Moment, 'previous'>;
  readonly #localFrom = vector3();
  readonly #localTo = vector3();
  readonly #exitPlane = openPlane();
  readonly #corner = vector3();

  constructor(openings: OpeningIndex, start: Moment, end: Exclude<Moment, 'previous'>) {
    this.#openings = openings[end];
    this.#start = start;
    this.#end = end;
  }

  begin(room: Entity, from: Float64Array, to: Float64Array): this {
    this.room = room;
    vec3d.copy(from, this.from);
    vec3d.copy(to, this.to);
    if (this.hops > 0) resetSimilarity(this.through);
    this.time = this.hops = 0;
    return this;
  }

  /** Takes the next hop, or returns false if the rest of the path meets no aperture. */
  next(router: Router): boolean {
    this.clearance = 0;
    if (this.hops === MOST_HOPS || !this.#findHop(router)) return false;
    const { entry, exit } = this;
    through(entry, exit, this.#end, this.hop).point(this.to, this.to);
    through(entry, exit, this.#start, this.hopAtStart).point(this.from, this.from);
    this.hop.times(this.through, this.through);
    this.room = exit[this.#end].room;
    planeOf(exit[this.#end].pose, 1, this.#exitPlane);
    this.hops++;
    return true;
  }

  finish(router: Router): this {
    while (this.next(router));
    return this;
  }

  #findHop(router: Router): boolean {
    let soonest = Infinity;
    const length = vec3d.distance(this.from, this.to);
    this.clearance = Infinity;
    empty(this.passedFromBehind);
    for (const opening of this.#openings.in(this.room)) {
      const clearance = opening.clearanceOf(this.to);
      this.clearance = Math.min(this.clearance, clearance);
      if (clearance > length) continue;
      const time = this.#timeOfEntry(opening);
      const exit = time < soonest && router.route(opening);
      if (!exit) continue;
      soonest = time;
      this.entry = opening;
      this.exit = exit;
      this.hit.set(this.#localTo);
    }
    if (soonest === Infinity) return false;
    this.time = soonest;
    // What the path would have passed after the hop, it never gets to.
    for (let i = this.passedFromBehind.length - 1; i >= 0; i--) {
      if (!this.#isInFrontOf(this.passedFromBehind[i])) this.passedFromBehind.splice(i, 1);
    }
    return true;
  }

  /** `Infinity` if the path does not go in. If it does, `#localTo` is left at the point where. */
  #timeOfEntry(opening: Opening): number {
    if (opening[this.#start].room !== this.room) return Infinity;
    const from = this.#localFrom;
    const to = this.#localTo;
    const startsInFront = this.#isInFrontOf(opening);
    const endsInFront = to[2] >= -ON_PLANE;
    if (startsInFront === endsInFront || (this.hops > 0 && this.#liesInExitPlane(opening))) return Infinity;
    if (endsInFront) {
      this.passedFromBehind.push(opening);
      return Infinity;
    }
    const time = Math.max(from[2] / (from[2] - to[2]), this.time);
    vec3d.lerp(from, to, time, to);
    return opening.contains(to[0], to[1]) ? time : Infinity;
  }

  /** Whether the path is in front of the aperture at `time`. Leaves the path's ends in `#localFrom` and `#localTo`. */
  #isInFrontOf(opening: Opening): boolean {
    const from = opening[this.#start].pose.localPoint(this.from, this.#localFrom)[2];
    const to = opening[this.#end].pose.localPoint(this.to, this.#localTo)[2];
    return from + (to - from) * this.time >= -ON_PLANE;
  }

  /** Judged by the whole aperture: one that only meets the exit at an edge, as in the corner of a room, is still in the way. */
  #liesInExitPlane(opening: Opening): boolean {
    const { pose } = opening[this.#end];
    const tolerance = COINCIDENT * opening.halfSpan * pose.scale;
    for (let x = -1; x <= 1; x += 2) {
      for (let y = -1; y <= 1; y += 2) {
        const corner = pose.point(put3(x * opening.halfWidth, y * opening.halfHeight, 0, this.#corner), this.#corner);
        if (Math.abs(heightAbove(this.#exitPlane, corner)) >= tolerance) return false;
      }
    }
    return true;
  }
}
