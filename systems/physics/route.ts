import type { Crossed } from '../../components/portal.ts';
import type { Entity } from '../../engine/ecs/entity.ts';
import { Similarity } from '../../engine/math/similarity.ts';
import { type Moment, type Opening, through } from '../portals/opening.ts';
import type { OpeningIndex } from '../portals/openings.ts';

/** One passage through a link: the aperture gone into, and the one come out of. */
export interface Hop {
  readonly entry: Entity;
  readonly exit: Entity;
}

/** A way from one room to another by apertures. Going through and straight back again is no hop at all. */
export type Route = readonly Hop[];

export function joinRoutes(first: Route, second: Route): Route {
  if (first.length === 0 || second.length === 0) return first.length === 0 ? second : first;
  const joined = [...first];
  for (const { entry, exit } of second) {
    if (joined.at(-1)?.exit === entry && joined.at(-1)?.entry === exit) joined.pop();
    else joined.push({ entry, exit });
  }
  return joined;
}

export function reverseRoute(route: Route): Route {
  return route.map(({ entry, exit }) => ({ entry: exit, exit: entry })).reverse();
}

export function routeKey(route: Route): string {
  return route.map(({ entry, exit }) => `${entry}>${exit}`).join();
}

export function sameRoute(a: Route, b: Route): boolean {
  if (a.length !== b.length) return false;
  for (let i = 0; i < a.length; i++) if (a[i].entry !== b[i].entry || a[i].exit !== b[i].exit) return false;
  return true;
}

/** Keeps a route from one traveler to another true as either crosses. */
export function followCrossing(route: Route, from: Entity, to: Entity, crossed: Crossed): Route {
  if (crossed.traveler === from) return joinRoutes(reverseRoute([crossed]), route);
  return crossed.traveler === to ? joinRoutes(route, [{ entry: crossed.entry, exit: crossed.exit }]) : route;
}

/** The room in which a route ends, or `undefined` if it does not start in this one or a link on it has gone. */
export function endOfRoute({ byEntity }: OpeningIndex, room: Entity, route: Route): Entity | undefined {
  let reached = room;
  for (const hop of route) {
    const entry = byEntity.get(hop.entry);
    const exit = byEntity.get(hop.exit);
    if (!entry || !exit || entry.simulated.room !== reached) return undefined;
    if (entry.exitAt('simulated') !== exit && exit.exitAt('simulated') !== entry) return undefined;
    reached = exit.simulated.room;
  }
  return reached;
}

/** The route must be whole. */
export function throughRoute({ byEntity }: OpeningIndex, route: Route, moment: Moment): Similarity {
  const across = ({ entry, exit }: Hop): Similarity =>
    through(byEntity.get(entry) as Opening, byEntity.get(exit) as Opening, moment, new Similarity());
  return route.reduce((map, hop) => across(hop).times(map), new Similarity());
}
