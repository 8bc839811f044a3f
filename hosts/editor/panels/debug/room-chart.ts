import { Staged } from '../../../../components/level.ts';
import { Aperture, PortalLink } from '../../../../components/portal.ts';
import { Room } from '../../../../components/room.ts';
import { ChildOf, Transform } from '../../../../components/transform.ts';
import { Gateway, Wire } from '../../../../components/wiring.ts';
import { Dormant } from '../../../../engine/ecs/dormant.ts';
import { type Entity, NO_ENTITY } from '../../../../engine/ecs/entity.ts';
import { evenDormant, query, without } from '../../../../engine/ecs/query.ts';
import type { World } from '../../../../engine/ecs/world.ts';
import { roomOf } from '../../../../systems/transform/hierarchy.ts';
import { labelIn } from './labels.ts';

export interface ChartRoom {
  /** `NO_ENTITY` is the default room. */
  readonly room: Entity;
  readonly name: string;
  readonly isDormant: boolean;
}

export interface ChartLink {
  /** What a click on it selects. */
  readonly subject: Entity;
  readonly from: Entity;
  readonly to: Entity;
  /** `send` leads to an arrival point, and `possible` is a link that a wire may make. */
  readonly kind: 'door' | 'window' | 'send' | 'possible';
  readonly isOneWay: boolean;
  readonly isClosed: boolean;
  readonly scale: number;
  /** Whether any wire works either end. */
  readonly isWired: boolean;
  /** All of that in words. */
  readonly title: string;
}

export interface Chart {
  readonly rooms: readonly ChartRoom[];
  readonly links: readonly ChartLink[];
}

const [Rooms, Links, Gateways, Wires] = [Room, PortalLink, Gateway, Wire].map((type) => query(type, without(Staged), evenDormant));
const VERBS = { toggle: 'toggles', open: 'opens', close: 'closes', link: 'relinks', send: 'sends to' };

/** The rooms and the ways between them, dormant ones too. All is in the order of `rank`, and so of the level's file. */
export function chartRooms(world: World, rank: (entity: Entity) => number = (entity) => entity): Chart {
  const ranked = (entities: Iterable<Entity>): Entity[] =>
    Array.from(entities, (entity) => ({ entity, place: rank(entity) }))
      .sort((a, b) => a.place - b.place || a.entity - b.entity)
      .map(({ entity }) => entity);
  const links = [
    ...portalsAmong(world, ranked(world.query(Links))),
    ...ranked(world.query(Gateways)).flatMap((gateway) => gatewayLink(world, gateway)),
    ...ranked(world.query(Wires)).flatMap((wire) => wireLinks(world, wire)),
  ];
  const all = new Set([...ranked(world.query(Rooms)), ...links.flatMap(({ from, to }) => [from, to])]);
  return { links, rooms: Array.from(all, (room) => ({ room, name: labelIn(world, room || null), isDormant: world.has(room, Dormant) })) };
}

/** A two-way link that is written on both ends is one link. */
function portalsAmong(world: World, entries: readonly Entity[]): ChartLink[] {
  const charted = new Set<Entity>();
  return entries.flatMap((entry) => {
    const { to: exit, oneWay, viewOnly } = world.get(entry, PortalLink);
    if (!exit || (!oneWay && charted.has(exit) && world.get(exit, PortalLink).to === entry)) return [];
    charted.add(entry);
    const kind = viewOnly || world.has(entry, Gateway) ? 'window' : 'door';
    const isClosed = [entry, exit].some((end) => world.has(end, Aperture) && !world.get(end, Aperture).open);
    const scale = Number((widthOf(world, exit) / widthOf(world, entry)).toPrecision(3)) || 1;
    const traits = [oneWay && 'one-way', kind === 'window' && 'a window', isClosed && 'closed', scale !== 1 && `scales by ${scale}`];
    const wiring = [entry, exit].flatMap((end) => describeWires(world, end));
    const heading = [`${labelIn(world, entry)} ${oneWay ? '→' : '↔'} ${labelIn(world, exit)}`, ...traits.filter(Boolean)].join(', ');
    const title = [heading, ...wiring].join('\n');
    return { ...between(world, entry, exit), kind, isOneWay: oneWay, isClosed, scale, isWired: wiring.length > 0, title };
  });
}

function gatewayLink(world: World, gateway: Entity): ChartLink[] {
  const { to } = world.get(gateway, Gateway);
  if (!to) return [];
  const wiring = describeWires(world, gateway);
  const title = [`${labelIn(world, gateway)} sends to ${labelIn(world, to)}`, ...wiring].join('\n');
  return [
    { ...between(world, gateway, to), kind: 'send', isClosed: !world.get(gateway, Aperture).open, isWired: wiring.length > 0, title },
  ];
}

function wireLinks(world: World, wire: Entity): ChartLink[] {
  const { source, action, target, to, orTo, enabled } = world.get(wire, Wire);
  const [name, own] = [labelIn(world, source ?? wire), { subject: wire, isClosed: !enabled }];
  if (!target) return [];
  if (action === 'send')
    return [{ ...between(world, source ?? wire, target), ...own, kind: 'send', title: `${name} sends to ${labelIn(world, target)}` }];
  const exits = world.columns(PortalLink).to;
  return (action === 'link' ? [to, orTo] : []).flatMap((exit) => {
    if (!exit || exits[target] === exit || exits[exit] === target) return [];
    const title = `${name} can link ${labelIn(world, target)} to ${labelIn(world, exit)}`;
    return { ...between(world, target, exit), ...own, kind: 'possible', isOneWay: false, title };
  });
}

function between(world: World, entry: Entity, exit: Entity): Omit<ChartLink, 'kind' | 'title'> {
  const [from, to] = [entry, exit].map((end) => roomOf(world, end) ?? NO_ENTITY);
  return { subject: entry, from, to, isOneWay: true, isClosed: false, scale: 1, isWired: false };
}

function describeWires(world: World, aperture: Entity): string[] {
  return Array.from(world.sources(aperture, Wire, 'target'), (wire) => {
    const { source, action, when } = world.get(wire, Wire);
    return `${labelIn(world, source ?? wire)} ${VERBS[action]} ${labelIn(world, aperture)} when ${when}`;
  });
}

/** From the transforms themselves, as it may be dormant. Not a number for a node that has not arrived. */
function widthOf(world: World, aperture: Entity): number {
  let width = world.has(aperture, Aperture) ? world.columns(Aperture).width[aperture] : Number.NaN;
  for (let at: Entity | null = aperture; at && world.has(at, Transform); at = world.target(at, ChildOf)) {
    width *= world.columns(Transform).scale[at * 3];
  }
  return width;
}
