import type { Entity } from '../../../../engine/ecs/entity.ts';
import type { Chart, ChartLink, ChartRoom } from './room-chart.ts';

/** In pixels, at full size. */
export const BOX = { width: 108, height: 28 };
const PITCH = { x: 256, y: 42 };
/** Between the middles of links that join the same two rooms. */
const LANE = 17;
/** Rooms with no links go in rows of at least this many. */
const LEAST_ROW = 4;

export interface Point {
  readonly x: number;
  readonly y: number;
}

/** The point is its middle. */
export interface PlacedRoom extends ChartRoom, Point {}

export interface PlacedLink extends ChartLink {
  /** A cubic curve. */
  readonly curve: readonly [Point, Point, Point, Point];
  /** Where its words go. */
  readonly label: Point;
}

export interface RoomMap {
  readonly rooms: readonly PlacedRoom[];
  readonly links: readonly PlacedLink[];
}

/**
 * Lays out each group of rooms as a tree that grows rightwards from its first, a column for each hop. Only the order of the level decides
 * a place, so nothing moves as the camera does or as doors open, and a new room at most pushes others down.
 */
export function layOutMap({ rooms, links }: Chart): RoomMap {
  const places = placeRooms(rooms, links);
  const at = (room: Entity): Point => places.get(room) as Point;
  const pairOf = ({ from, to }: ChartLink): string => `${Math.min(from, to)} ${Math.max(from, to)}`;
  const [counts, taken] = [new Map<string, number>(), new Map<string, number>()];
  for (const link of links) counts.set(pairOf(link), (counts.get(pairOf(link)) ?? 0) + 1);
  return {
    rooms: rooms.map((room) => ({ ...room, ...at(room.room) })),
    links: links.map((link) => {
      const lane = taken.get(pairOf(link)) ?? 0;
      taken.set(pairOf(link), lane + 1);
      const [from, to] = [at(link.from), at(link.to)];
      const curve = curveBetween(from, to, lane, counts.get(pairOf(link)) as number);
      return { ...link, curve, label: pointOn(curve, 0.5 + Math.sign(to.x - from.x) * 0.34) };
    }),
  };
}

function placeRooms(rooms: readonly ChartRoom[], links: readonly ChartLink[]): Map<Entity, Point> {
  const neighbours = new Map(rooms.map(({ room }) => [room, [] as Entity[]]));
  for (const { from, to } of links.filter((link) => link.from !== link.to)) {
    neighbours.get(from)?.push(to);
    neighbours.get(to)?.push(from);
  }
  const places = new Map<Entity, Point>();
  const loners = rooms.filter(({ room }) => neighbours.get(room)?.length === 0);
  let row = 0;
  for (const [root, others] of neighbours) {
    if (places.has(root) || others.length === 0) continue;
    const children = spanningTree(root, neighbours);
    const waiting = [{ room: root, column: 0 }];
    for (let next = waiting.pop(); next; next = waiting.pop()) {
      const [own, column] = [children.get(next.room) as Entity[], next.column + 1];
      places.set(next.room, { x: next.column * PITCH.x, y: row * PITCH.y });
      waiting.push(...own.map((room) => ({ room, column })).reverse());
      if (own.length === 0) row++;
    }
  }
  const across = Math.max(LEAST_ROW, Math.ceil(Math.sqrt(loners.length)));
  for (const [i, { room }] of loners.entries())
    places.set(room, { x: (i % across) * PITCH.x, y: (row + Math.floor(i / across)) * PITCH.y });
  return places;
}

/** Breadth first, so that every link joins rooms in one column or in two that are side by side. */
function spanningTree(root: Entity, neighbours: ReadonlyMap<Entity, readonly Entity[]>): Map<Entity, Entity[]> {
  const children = new Map([[root, [] as Entity[]]]);
  for (const [room, own] of children) {
    for (const other of neighbours.get(room) ?? []) {
      if (children.has(other)) continue;
      own.push(other);
      children.set(other, []);
    }
  }
  return children;
}

/** It keeps to the gaps between columns. A link within one room is a loop over it. */
function curveBetween(from: Point, to: Point, lane: number, lanes: number): PlacedLink['curve'] {
  const shifted = ({ x, y }: Point, dx: number, dy: number): Point => ({ x: x + dx, y: y + dy });
  const [side, gap] = [BOX.width / 2, PITCH.x - BOX.width];
  if (from === to) {
    const [left, top] = [-side + 8 + (lane % 3) * 34, -BOX.height / 2];
    return [shifted(from, left, top), shifted(from, left - 4, top - 16), shifted(from, left + 28, top - 16), shifted(from, left + 24, top)];
  }
  if (from.x === to.x) {
    const [bow, lean] = [side + gap * 0.2 + (lane * LANE) / 2, Math.sign(to.y - from.y) * 8];
    return [shifted(from, side, lean), shifted(from, bow, lean), shifted(to, bow, -lean), shifted(to, side, -lean)];
  }
  const [left, right] = from.x < to.x ? [from, to] : [to, from];
  const offset = ((lane - (lanes - 1) / 2) * LANE) / Math.max(lanes / 2, 1);
  // Links fan out from the left, so they bend early, and leave a level run on the right for their words.
  const [start, end] = [shifted(left, side, offset), shifted(right, -side, offset)];
  const [first, second] = [shifted(start, 40, 0), shifted(end, -gap, 0)];
  return left === from ? [start, first, second, end] : [end, second, first, start];
}

function pointOn([a, b, c, d]: PlacedLink['curve'], t: number): Point {
  const blend = (axis: 'x' | 'y'): number =>
    (1 - t) ** 3 * a[axis] + 3 * (1 - t) ** 2 * t * b[axis] + 3 * (1 - t) * t * t * c[axis] + t ** 3 * d[axis];
  return { x: blend('x'), y: blend('y') };
}
