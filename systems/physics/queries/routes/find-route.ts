import { vec3d } from 'wgpu-matrix';
import type { Entity } from '../../../../engine/ecs/entity.ts';
import { field } from '../../../../engine/ecs/fields.ts';
import { requireFields } from '../../../../engine/ecs/schema.ts';
import type { World } from '../../../../engine/ecs/world.ts';
import { Similarity } from '../../../../engine/math/similarity.ts';
import { ON_PLANE } from '../../../portals/opening.ts';
import { Openings } from '../../../portals/openings.ts';
import { resolveLinks } from '../../../portals/resolve-links.ts';
import type { Doorway } from '../../../portals/routes/doorway.ts';
import { pullTaut } from '../../../portals/routes/pull-taut.ts';
import { trackApertures } from '../../../portals/track-apertures.ts';
import { propagateTransforms } from '../../../transform/propagate-transforms.ts';
import { type Route, routeKey } from '../../route.ts';
import { type Located, locate, type Place } from '../place.ts';
import { exitForMatter, exitForSight, type Segment } from '../query.ts';
import { doorwaysTo, Explorer, leadsTo } from './explore.ts';

/** For `findRoute`. */
export interface RouteOptions {
  /** In the starter's metres. There is no limit by default. */
  readonly maxDistance?: number;
  /** Whether it passes view-only links. False by default. */
  readonly windows?: boolean;
}

/** The path that `findRoute` has found. */
export interface Way {
  /** In the starter's metres: a link that halves things makes each metre beyond it count as two. */
  readonly distance: number;
  /** One for each room on the way, and one more wherever it must go round an aperture. */
  readonly segments: readonly Segment[];
  readonly hops: Route;
  /** From the first room's coordinates to the last one's. */
  readonly through: Similarity;
}

const ROUTE_FIELDS = { maxDistance: field.number(0, { min: 0 }), windows: field.boolean(false) };

/** The share of its size by which a way clears an aperture that it goes round. */
const BERTH = 0.01;
/** A later way must be shorter by more than rounding, so that of two equals the plainer wins. */
const SHORTER = 1 - 1e-9;

/** The shortest way between two places, or entities' origins, by way of apertures. It knows nothing of obstacles, and needs no physics. */
export function findRoute(world: World, from: Place | Entity, to: Place | Entity, options: RouteOptions = {}): Way | null {
  requireFields(ROUTE_FIELDS, options, 'findRoute');
  for (const system of [propagateTransforms, resolveLinks, trackApertures]) world.run(system);
  const start = locate(world, 'findRoute.from', from);
  const goal = locate(world, 'findRoute.to', to);
  const openings = world.resource(Openings);
  const router = { route: options.windows ? exitForSight : exitForMatter };
  if (!leadsTo(openings, router, start.room, goal.room)) return null;
  return shortestWay(new Explorer(openings, router, start), start, goal, options.maxDistance ?? Infinity);
}

/** Pulls taut each chain of doorways that reaches the goal's room, for as long as one might still be the shortest. */
function shortestWay(explorer: Explorer, start: Located, goal: Located, maxDistance: number): Way | null {
  const tried = new Set<string>();
  let best: Way | null = null;
  let limit = maxDistance;
  for (let arrival = explorer.take(); arrival; arrival = explorer.take()) {
    if (arrival.distance - arrival.slack > limit) continue;
    explorer.goOnFrom(arrival);
    if (arrival.at.room !== goal.room) continue;
    const doorways = doorwaysTo(arrival);
    const key = routeKey(hopsOf(doorways));
    const way = tried.has(key) ? undefined : wayBy(start, doorways, goal);
    tried.add(key);
    if (!way || way.distance > limit) continue;
    best = way;
    limit = way.distance * SHORTER - Number.MIN_VALUE;
  }
  return best;
}

function hopsOf(doorways: readonly Doorway[]): Route {
  return doorways.map(({ entry, exit }) => ({ entry: entry.entity, exit: exit.entity }));
}

function wayBy(start: Located, doorways: readonly Doorway[], goal: Located): Way {
  const spots = pullTaut(start.position, doorways, goal.position);
  const segments: Segment[] = [];
  let through = new Similarity();
  let distance = 0;
  let { room, position } = start;
  const goTo = (to: Float64Array): void => {
    segments.push({ room: room || null, from: position, to });
    distance += vec3d.distance(position, to) / through.scale;
    position = to;
  };
  for (const [i, doorway] of doorways.entries()) {
    const { near, far, entry, exit } = doorway;
    const spot = spots[i];
    const berth = BERTH * entry.halfSpan;
    // From behind an aperture is not there, so the way goes through its back and turns round.
    if (near.localPoint(position)[2] < -ON_PLANE) goTo(near.point([spot[0], spot[1], berth]));
    goTo(near.point(spot));
    through = far.times(near.inverse()).times(through);
    room = exit.simulated.room;
    position = far.point(spot);
    const next = doorways[i + 1]?.near.point(spots[i + 1]) ?? goal.position;
    if (doorway.mustGoRound(far.localPoint(next))) goTo(far.point(vec3d.mulScalar(spot, 1 + BERTH)));
  }
  goTo(goal.position);
  return { distance, segments, hops: hopsOf(doorways), through };
}
