// A window is a convex polygon of pixels, whose corners run clockwise on the screen.
import type { Polygon } from '../../engine/math/polygon.ts';
import { length3 } from '../../engine/math/vector.ts';
import type { PixelRectangle } from './planned-view.ts';

/** The direction of a shorter edge is mostly rounding. Ignoring one only leaves the window a little large. */
const SHORTEST_EDGE_PIXELS = 0.05;
const MOST_CORNERS = 12;

export function narrowWindow(window: Polygon, by: Polygon): Polygon {
  for (let i = 0; i < by.count; i++) {
    const next = (i + 1) % by.count;
    const a = by.y(i) - by.y(next);
    const b = by.x(next) - by.x(i);
    if (length3(a, b, 0) > SHORTEST_EDGE_PIXELS) window.clip(a, b, 0, -a * by.x(i) - b * by.y(i));
  }
  return window;
}

/** Swaps a window of many corners for the octagon round it, so that planning costs no more at depth 200 than at depth 2. */
export function simplifyWindow(window: Polygon): void {
  if (window.count <= MOST_CORNERS) return;
  const left = -window.reach(-1, 0);
  const top = -window.reach(0, -1);
  const right = window.reach(1, 0);
  const bottom = window.reach(0, 1);
  const topLeft = window.reach(-1, -1);
  const topRight = window.reach(1, -1);
  const bottomRight = window.reach(1, 1);
  const bottomLeft = window.reach(-1, 1);
  window.clear().add(left, top).add(right, top).add(right, bottom).add(left, bottom);
  window.clip(1, 1, 0, topLeft).clip(-1, 1, 0, topRight).clip(-1, -1, 0, bottomRight).clip(1, -1, 0, bottomLeft);
}

export function fitScissor(window: Polygon, within: PixelRectangle, out: PixelRectangle): void {
  out.setEdges(
    Math.max(Math.floor(-window.reach(-1, 0)), within.x),
    Math.max(Math.floor(-window.reach(0, -1)), within.y),
    Math.min(Math.ceil(window.reach(1, 0)), within.x + within.width),
    Math.min(Math.ceil(window.reach(0, 1)), within.y + within.height),
  );
}
