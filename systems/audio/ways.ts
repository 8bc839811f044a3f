// The chains of apertures that lead out from the listener. All sounds share them, as all meshes share the views.
import { type Entity, NO_ENTITY } from '../../engine/ecs/entity.ts';
import { Similarity } from '../../engine/math/similarity.ts';
import { clamp, length3, put3, vector3 } from '../../engine/math/vector.ts';
import { Pool } from '../../engine/pool.ts';
import type { OpeningIndex } from '../portals/openings.ts';
import { Doorway } from '../portals/routes/doorway.ts';
import { Frontier } from '../portals/routes/frontier.ts';

/** How many ways may share a doorway. With no limit, a few apertures that face each other would take the whole budget. */
const MOST_ARRIVALS = 4;

/** A chain of doorways. Unfolded, the rooms along it make one space: that of the listener's own axes and metres. */
export class Way {
  room = NO_ENTITY;
  previous: Way | undefined;
  doorway: Doorway | undefined;
  hops = 0;
  /** Into the unfolded space, from the last doorway's coordinates and from the last room's. */
  readonly pose = new Similarity();
  readonly unfold = new Similarity();
  /** Where a walk that always makes for the nearest point of the next doorway enters the last room, and its length to there. */
  readonly arrival = vector3();
  length = 0;
  /** No path by it is shorter than this. */
  least = 0;
}

export class Ways {
  /** The listener, in its room. */
  readonly ear = new Similarity();
  /** Nearest first. */
  readonly found = new Pool(() => new Way());
  readonly #openings: OpeningIndex;
  readonly #doorways = new Map<Entity, Doorway[]>();
  readonly #arrivals = new Map<Doorway, number>();
  readonly #frontier = new Frontier<readonly [Way, Doorway]>();
  readonly #spot = vector3();
  readonly #origin = vector3();

  constructor(openings: OpeningIndex) {
    this.#openings = openings;
  }

  /** Call it when an aperture or a link has changed. */
  forgetDoorways(): void {
    this.#doorways.clear();
  }

  explore(room: Entity, maxHops: number, maxWays: number): void {
    this.found.count = 0;
    this.#arrivals.clear();
    const start = this.found.add();
    start.room = room;
    start.arrival.set(this.ear.position);
    this.ear.inverse(start.unfold);
    if (maxHops > 0) this.#goOnFrom(start);
    for (let next = this.#frontier.take(); next; next = this.#frontier.take()) {
      const [previous, doorway] = next;
      if (this.found.count === maxWays || this.#isFull(doorway)) continue;
      const way = this.#extend(previous, doorway);
      if (way.hops < maxHops) this.#goOnFrom(way);
    }
  }

  #isFull(doorway: Doorway): boolean {
    return this.#arrivals.get(doorway) === MOST_ARRIVALS;
  }

  #goOnFrom(way: Way): void {
    const came = way.doorway;
    for (const doorway of this.#doorwaysIn(way.room)) {
      const leadsBack = doorway.entry === came?.exit && doorway.exit === came.entry;
      if (!leadsBack && !this.#isFull(doorway)) this.#frontier.add([way, doorway], this.#walk(way, doorway));
    }
  }

  /** The length of the walk to a doorway. It leaves the point reached in `#spot`. */
  #walk({ length, arrival, unfold }: Way, doorway: Doorway): number {
    return length + approach(doorway, doorway.near, arrival, this.#spot) * unfold.scale;
  }

  #extend(previous: Way, doorway: Doorway): Way {
    const way = this.found.add();
    this.#arrivals.set(doorway, (this.#arrivals.get(doorway) ?? 0) + 1);
    way.room = doorway.exit.drawn.room;
    way.previous = previous;
    way.doorway = doorway;
    way.hops = previous.hops + 1;
    way.length = this.#walk(previous, doorway);
    doorway.far.point(this.#spot, way.arrival);
    previous.unfold.times(doorway.near, way.pose).times(doorway.far.inverse(way.unfold), way.unfold);
    way.least = Math.max(previous.least, approach(doorway, way.pose, this.#origin, this.#spot));
    return way;
  }

  /** The listener hears wherever it could see: through windows, and not back through a one-way link. */
  #doorwaysIn(room: Entity): Doorway[] {
    let doorways = this.#doorways.get(room);
    if (doorways) return doorways;
    doorways = [];
    for (const entry of this.#openings.drawn.in(room)) {
      const exit = entry.exitAt('drawn');
      if (exit) doorways.push(new Doorway(entry, exit, 'drawn', false));
    }
    this.#doorways.set(room, doorways);
    return doorways;
  }
}

/** The distance from a point to the rectangle round a doorway at this pose. The nearest spot, in its own coordinates, goes to `out`. */
export function approach({ entry: { halfWidth, halfHeight } }: Doorway, pose: Similarity, point: Float64Array, out: Float64Array): number {
  const [x, y, z] = pose.localPoint(point, out);
  put3(clamp(x, -halfWidth, halfWidth), clamp(y, -halfHeight, halfHeight), 0, out);
  return length3(x - out[0], y - out[1], z) * pose.scale;
}
