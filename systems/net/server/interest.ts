import { LinkCondition } from '../../../components/net.ts';
import { Aperture, PortalLink } from '../../../components/portal.ts';
import { Room } from '../../../components/room.ts';
import { type Entity, NO_ENTITY } from '../../../engine/ecs/entity.ts';
import type { World } from '../../../engine/ecs/world.ts';
import { Graph, type Way } from '../../streaming/room-graph.ts';
import { roomOf } from '../../transform/hierarchy.ts';
import type { NetId, WireLink } from '../protocol.ts';
import { netIdOf } from './wire.ts';

/** What one player may know of. Closed apertures and arrival points count as hops, so that a door opens on a room that is there. */
export interface Interest {
  /** `NO_ENTITY` is the default room. */
  readonly rooms: ReadonlySet<Entity>;
  /** The ways out of those rooms that the player may take, and the entries of those that the game denies. */
  readonly ways: readonly Way[];
  readonly denied: readonly Entity[];
}

export function interestOf(world: World, avatar: Entity, hops: number): Interest {
  const allows = world.hasResource(LinkCondition) ? world.resource(LinkCondition) : undefined;
  const depths = new Map([[roomOf(world, avatar) ?? NO_ENTITY, 0]]);
  const ways: Way[] = [];
  const denied: Entity[] = [];
  // A map's loop visits what is added to it, so this goes breadth first.
  for (const [room, depth] of depths) {
    for (const way of world.resource(Graph).ways.get(room) ?? []) {
      if (allows && !allows(world, avatar, way)) {
        denied.push(way.entry);
        continue;
      }
      ways.push(way);
      if (depth < hops && !depths.has(way.to)) depths.set(way.to, depth + 1);
    }
  }
  return { rooms: new Set(depths.keys()), ways, denied };
}

/** By entry. Each end is given a link of its own, since the end on which the level wrote it may be out of interest. */
export function linksIn(world: World, { rooms, ways }: Interest): Map<NetId, WireLink> {
  const portals = ways.filter(({ entry, exit }) => world.has(entry, Aperture) && world.has(exit, Aperture));
  const exits = new Map(portals.map(({ entry, exit }) => [entry, exit]));
  const { to: declared, viewOnly, gravity } = world.columns(PortalLink);
  const links = new Map<NetId, WireLink>();
  for (const { entry, exit, to: room } of portals) {
    const owner = declared[entry] ? entry : exit;
    if (rooms.has(room)) {
      const link = {
        to: netIdOf(world, exit),
        oneWay: exits.get(exit) !== entry,
        viewOnly: viewOnly[owner] === 1,
        gravity: gravity[owner],
      };
      links.set(netIdOf(world, entry), link);
    } else if (world.columns(Aperture).open[exit]) {
      links.set(netIdOf(world, entry), {
        background: world.has(room, Room) ? world.columns(Room).background[room] : Room.defaults.background,
      });
    }
  }
  return links;
}
