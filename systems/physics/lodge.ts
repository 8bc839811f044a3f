// A straddler with loose bodies on both sides is in two solvers at once, and a blow would take several steps to get from one to the other.
// So the bodies on one side are lodged in the room of the other. Each has a copy there, with its own scenery round it.
import type { World } from '../../engine/ecs/world.ts';
import type { Body } from './body.ts';
import type { Copy } from './copy.ts';
import { Ties } from './joints.ts';
import type { Neighbourhood } from './neighbours.ts';
import { reachThrough } from './reach-through.ts';
import { joinRoutes, type Route, reverseRoute, sameRoute } from './route.ts';

/** Each lodger costs as much as a straddler. Beside a larger heap, a straddler's mass is shared between the rooms instead. */
const MOST_GATHERED = 16;

/** For each body, the way from its room to the one where it is solved. */
type Lodgings = Map<Body, Route>;

/** Gathers what the bodies touch into one room wherever it can. They must know their neighbours. Returns them and the new lodgers. */
export function lodgeNeighbours(world: World, bodies: readonly Body[], neighbourhood: Neighbourhood): Body[] {
  const lodgings: Lodgings = new Map();
  for (const body of bodies) {
    if (body.build.isKinematic || lodgings.has(body)) continue;
    const busy = body.copies.filter(({ neighbours }) => neighbours.size > 0);
    for (const host of busy.length > 1 ? busy : []) {
      if (!lodgings.has(body)) for (const [lodger, way] of gather(world, host, lodgings, neighbourhood)) lodgings.set(lodger, way);
    }
  }
  const concerned = new Set(bodies);
  const touching: { body: Body; others: Body[] }[] = [];
  lodgings.forEach((way, body) => {
    concerned.add(body);
    if (!staysPut(body, way)) touching.push({ body, others: touchedBy(body, neighbourhood) });
  });
  for (const body of concerned) lodge(world, body, lodgings.get(body) ?? []);
  for (const { body, others } of touching) {
    for (const { neighbours } of body.copies) neighbours.clear();
    const { neighbours } = lodgedCopy(body);
    for (const other of others) neighbours.add(lodgedCopy(other));
  }
  return [...concerned].filter(({ isEngaged }) => isEngaged);
}

function touchedBy({ copies }: Body, neighbourhood: Neighbourhood): Body[] {
  const others: Body[] = [];
  for (const copy of copies) for (const { body } of neighboursOf(copy, neighbourhood)) others.push(body);
  return others;
}

/** Follows contacts outwards from a copy, to bring them all into its room. It gives none if a joint, a loop or their number forbids it. */
function gather(world: World, host: Copy, settled: Lodgings, neighbourhood: Neighbourhood): Lodgings {
  const ways: Lodgings = new Map([[host.body, host.sheet.route]]);
  for (const [body, way] of ways) {
    if (staysPut(body, way)) continue;
    for (const copy of body.copies) {
      if (world.resource(Ties).holds(copy) && !sameRoute(copy.sheet.route, way)) return new Map();
      const fromCopy = joinRoutes(reverseRoute(copy.sheet.route), way);
      for (const other of neighboursOf(copy, neighbourhood)) {
        const onward = joinRoutes(other.sheet.route, fromCopy);
        const known = ways.get(other.body) ?? settled.get(other.body) ?? onward;
        if (!sameRoute(known, onward) || ways.set(other.body, onward).size > MOST_GATHERED) return new Map();
      }
    }
  }
  return ways;
}

/** An ordinary body in the host's room is in the right solver already, and so is whatever else it touches. */
function staysPut(body: Body, way: Route): boolean {
  return !body.isEngaged && way.length === 0;
}

function neighboursOf(copy: Copy, neighbourhood: Neighbourhood): Set<Copy> {
  return copy.body.isEngaged ? copy.neighbours : neighbourhood.of(copy);
}

function lodge(world: World, body: Body, way: Route): void {
  if (sameRoute(way, body.lodging)) return;
  body.lodging = way;
  reachThrough(world, body, 'previous');
}

function lodgedCopy({ copies, home, lodging }: Body): Copy {
  for (const copy of copies) if (sameRoute(copy.sheet.route, lodging)) return copy;
  return home;
}
