import { clamp } from '../../../../engine/math/vector.ts';
import { BOX, type Point } from './map-layout.ts';

const ZOOM = { least: 0.002, legible: 0.75, most: 2 };
/** Pixels round the rooms. */
const MARGIN = 22;

/** The part of the map that is shown: the point in its middle, and pixels for each of the map's. */
export interface MapWindow extends Point {
  readonly zoom: number;
}

export interface Size {
  readonly width: number;
  readonly height: number;
}

/** Holds them all, at no more than full size. */
export function windowOnAll(rooms: readonly Point[], { width, height }: Size): MapWindow {
  const { x: right, y: bottom } = cornerOf(rooms);
  const zoom = Math.min(1, width / (right + BOX.width + 2 * MARGIN), height / (bottom + BOX.height + 2 * MARGIN));
  return { x: right / 2, y: bottom / 2, zoom: Math.max(zoom, ZOOM.least) };
}

/** All the rooms if their names could be read so, and otherwise as many as fit round this one. */
export function windowAbout(room: Point | undefined, rooms: readonly Point[], size: Size): MapWindow {
  const all = windowOnAll(rooms, size);
  if (!room || all.zoom >= ZOOM.legible) return all;
  const within = (at: number, middle: number, pixels: number, box: number): number => {
    const play = Math.max(middle + box / 2 + MARGIN - pixels / 2 / ZOOM.legible, 0);
    return clamp(at, middle - play, middle + play);
  };
  return { x: within(room.x, all.x, size.width, BOX.width), y: within(room.y, all.y, size.height, BOX.height), zoom: ZOOM.legible };
}

/** Keeps the middle of the window over the rooms, so that they cannot be lost. */
export function tethered({ x, y, zoom }: MapWindow, rooms: readonly Point[]): MapWindow {
  const corner = cornerOf(rooms);
  return { x: clamp(x, 0, corner.x), y: clamp(y, 0, corner.y), zoom };
}

/** The bottom right. The top left is the origin. */
function cornerOf(rooms: readonly Point[]): Point {
  return rooms.reduce((corner, { x, y }) => ({ x: Math.max(corner.x, x), y: Math.max(corner.y, y) }), { x: 0, y: 0 });
}

/** What is under `pointer`, which is in pixels from the middle, stays there. */
export function zoomed({ x, y, zoom }: MapWindow, factor: number, pointer: Point): MapWindow {
  const next = clamp(zoom * factor, ZOOM.least, ZOOM.most);
  const shift = 1 / zoom - 1 / next;
  return { x: x + pointer.x * shift, y: y + pointer.y * shift, zoom: next };
}

/** Whether any of a room at one point, or of a link between rooms at two, may be in the window. */
export function isInWindow({ x, y, zoom }: MapWindow, { width, height }: Size, a: Point, b: Point = a): boolean {
  const [across, down] = [width / 2 / zoom + BOX.width, height / 2 / zoom + BOX.width];
  return (
    Math.abs((a.x + b.x) / 2 - x) <= across + Math.abs(a.x - b.x) / 2 && Math.abs((a.y + b.y) / 2 - y) <= down + Math.abs(a.y - b.y) / 2
  );
}
