import { Staged } from '../../components/level.ts';
import { Aperture, PortalLink } from '../../components/portal.ts';
import { InRoom } from '../../components/room.ts';
import { ChildOf, GlobalTransform } from '../../components/transform.ts';
import { ArrivalPoint, Gateway, Wire } from '../../components/wiring.ts';
import { type Entity, NO_ENTITY } from '../../engine/ecs/entity.ts';
import { changed, evenDormant, query, without } from '../../engine/ecs/query.ts';
import { resource } from '../../engine/ecs/resource.ts';
import type { World } from '../../engine/ecs/world.ts';
import { roomOf } from '../transform/hierarchy.ts';
import { Residences } from './residences.ts';

/** A way out of a room. A shut one counts, so that a door opens on a room that is ready. So does a way to an arrival point. */
export interface Way {
  readonly entry: Entity;
  readonly exit: Entity;
  readonly to: Entity;
}

/** Read from the components, since the portal systems know nothing of dormant apertures. `NO_ENTITY` is the default room. */
class RoomGraph {
  readonly ways = new Map<Entity, Way[]>();
  /** The room that each end of a link was in when the graph was made. */
  readonly rooms = new Map<Entity, Entity>();

  add(world: World, entry: Entity, exit: Entity): void {
    const [from, to] = [entry, exit].map((end) => roomOf(world, end) ?? NO_ENTITY);
    this.rooms.set(entry, from).set(exit, to);
    if (!this.ways.has(from)) this.ways.set(from, []);
    this.ways.get(from)?.push({ entry, exit, to });
  }
}

export const Graph = resource('RoomGraph', () => new RoomGraph());

const Links = query(PortalLink, without(Staged), evenDormant);
const Gateways = query(Gateway, without(Staged), evenDormant);
const Wires = query(Wire, without(Staged), evenDormant);
const Relinked = query(changed(PortalLink, Gateway, Wire), without(Staged), evenDormant);
const Reshaped = query(changed(Aperture), without(Staged), evenDormant);
const MOVED = [Aperture, ArrivalPoint].map((type) => query(type, changed(GlobalTransform, InRoom, ChildOf), evenDormant));

export function trackLinks(world: World): void {
  const graph = world.resource(Graph);
  // Its veil may need hanging, but a door that opens or grows leads where it did.
  if (world.query(Reshaped).length > 0) world.resource(Residences).needsReview = true;
  let isStale =
    world.query(Relinked).length + world.removed(PortalLink).length + world.removed(Gateway).length + world.removed(Wire).length > 0;
  for (const moved of MOVED) {
    for (const end of world.query(moved).entities)
      isStale ||= graph.rooms.has(end) && graph.rooms.get(end) !== (roomOf(world, end) ?? NO_ENTITY);
  }
  if (!isStale) return;
  graph.ways.clear();
  graph.rooms.clear();
  const { to, oneWay } = world.columns(PortalLink);
  for (const entry of world.query(Links).entities) {
    if (!to[entry]) continue;
    graph.add(world, entry, to[entry]);
    if (!oneWay[entry] && !to[to[entry]]) graph.add(world, to[entry], entry);
  }
  addArrivals(world, graph);
  world.resource(Residences).needsReview = true;
}

function addArrivals(world: World, graph: RoomGraph): void {
  for (const gateway of world.query(Gateways).entities) {
    const { to } = world.get(gateway, Gateway);
    if (to) graph.add(world, gateway, to);
  }
  for (const wire of world.query(Wires).entities) {
    const { source, action, target } = world.get(wire, Wire);
    if (action === 'send' && target) graph.add(world, source ?? wire, target);
  }
}
