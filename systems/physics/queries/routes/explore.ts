// Dijkstra's search over a few landmarks in each doorway. It finds which doorways to take, and leaves just where to `pullTaut`.

import type { Entity } from '../../../../engine/ecs/entity.ts';
import { length3 } from '../../../../engine/math/vector.ts';
import type { OpeningIndex } from '../../../portals/openings.ts';
import { Doorway } from '../../../portals/routes/doorway.ts';
import { Frontier } from '../../../portals/routes/frontier.ts';
import type { Router } from '../../../portals/sweep.ts';
import type { Located } from '../place.ts';

/** To arrive later but larger may pay off, so a landmark keeps this many ways to it. */
const MOST_ARRIVALS = 4;
const SAME_SCALE = 1 + 1e-9;

interface Landmark {
  readonly doorway: Doorway;
  /** Where it is in the near room, and in the far one. */
  readonly before: Float64Array;
  readonly after: Located;
  /** Nearest first. */
  arrivals: Arrival[];
}

/** One way to a landmark or, with none, to the start. Lengths are in the starter's metres. */
export interface Arrival {
  readonly at: Located;
  readonly landmark?: Landmark;
  readonly previous?: Arrival;
  readonly distance: number;
  /** About as much as pulling it taut could take off. */
  readonly slack: number;
  /** This room's metres for each of the starter's. */
  readonly scale: number;
}

export function doorwaysTo(arrival: Arrival): Doorway[] {
  const doorways: Doorway[] = [];
  for (let at: Arrival | undefined = arrival; at?.landmark; at = at.previous) doorways.push(at.landmark.doorway);
  return doorways.reverse();
}

export class Explorer {
  readonly #openings: OpeningIndex;
  readonly #router: Router;
  readonly #landmarks = new Map<Entity, Landmark[]>();
  readonly #frontier = new Frontier<Arrival>();

  constructor(openings: OpeningIndex, router: Router, start: Located) {
    this.#openings = openings;
    this.#router = router;
    this.#frontier.add({ at: start, distance: 0, slack: 0, scale: 1 }, 0);
  }

  /** The nearest arrival that has not been taken yet. One straight from the start counts even if it has been bettered. */
  take(): Arrival | undefined {
    for (;;) {
      const arrival = this.#frontier.take();
      if (!arrival?.previous?.landmark || arrival.landmark?.arrivals.includes(arrival)) return arrival;
    }
  }

  goOnFrom(previous: Arrival): void {
    const came = previous.landmark?.doorway;
    const [x, y, z] = previous.at.position;
    for (const landmark of this.#landmarksIn(previous.at.room)) {
      const { doorway, before, after, arrivals } = landmark;
      if (doorway.entry === came?.exit && doorway.exit === came.entry) continue;
      const distance = previous.distance + length3(before[0] - x, before[1] - y, before[2] - z) / previous.scale;
      const scale = previous.scale * doorway.scale;
      if (isBettered(arrivals, distance, scale)) continue;
      const nearer = arrivals.filter((other) => other.distance <= distance);
      // Each lap of a loop that enlarges would make the rest of the way shorter, without end.
      if (nearer.length > 0 && doorwaysTo(previous).includes(doorway)) continue;

      const slack = previous.slack + (2 * doorway.entry.halfSpan * doorway.near.scale) / previous.scale;
      const arrival = { at: after, landmark, previous, distance, slack, scale };
      const larger = arrivals.slice(nearer.length).filter((other) => other.scale > scale * SAME_SCALE);
      landmark.arrivals = [...nearer, arrival, ...larger].slice(0, MOST_ARRIVALS);
      this.#frontier.add(arrival, distance);
    }
  }

  #landmarksIn(room: Entity): Landmark[] {
    const known = this.#landmarks.get(room);
    if (known) return known;
    const landmarks = [...this.#openings.simulated.in(room)].flatMap((entry) => {
      const exit = this.#router.route(entry);
      return exit ? landmarksOf(new Doorway(entry, exit, 'simulated', this.#router.route(exit) !== null)) : [];
    });
    this.#landmarks.set(room, landmarks);
    return landmarks;
  }
}

function isBettered(arrivals: readonly Arrival[], distance: number, scale: number): boolean {
  for (let i = 0; i < arrivals.length && arrivals[i].distance <= distance; i++) {
    if (i === MOST_ARRIVALS - 1 || arrivals[i].scale * SAME_SCALE >= scale) return true;
  }
  return false;
}

/** A quick test, which spares a search that would go everywhere and find nothing. */
export function leadsTo(openings: OpeningIndex, router: Router, from: Entity, to: Entity): boolean {
  const rooms = new Set([from]);
  for (const room of rooms) {
    if (room === to) return true;
    for (const entry of openings.simulated.in(room)) rooms.add(router.route(entry)?.simulated.room ?? room);
  }
  return false;
}

function landmarksOf(doorway: Doorway): Landmark[] {
  const { near, far, exit } = doorway;
  return doorway.landmarks.map((spot) => {
    return { doorway, before: near.point(spot), after: { room: exit.simulated.room, position: far.point(spot) }, arrivals: [] };
  });
}
