// How far a handle has been dragged, in its own terms. Each is given where the drag began, and is then asked about any pixel.
import { vec3d } from 'wgpu-matrix';
import { depthOfPlane, flattened, pointAt, unit } from '../picking/ray.ts';
import { type Pixel, pixelsBetween } from '../picking/sight.ts';
import type { Gizmo } from './gizmo.ts';
import { ARM, type Handle, pixelAt, towardsEye } from './handle-shapes.ts';

/** Nothing where the pointer has gone past the horizon. */
export type Measure<Amount> = (pixel: Pixel) => Amount | undefined;

/** Times the pivot's depth. Near the horizon a pixel is kilometres. */
const FARTHEST = 50;
/** The cosine from the line of sight below which a ring is too edge-on to follow round. */
const EDGE_ON = 0.25;
const PIXELS_TO_DOUBLE = 120;

/** In the room, within the plane that the handle moves in or that holds its axis. */
export function measureShift(gizmo: Gizmo, { kind, axis }: Handle, start: Pixel): Measure<Float64Array> {
  const normal = kind === 'across' ? gizmo.axes[axis] : unit(flattened(towardsEye(gizmo), gizmo.axes[axis]));
  const from = armTo(gizmo, normal, start);
  return (pixel) => {
    const to = armTo(gizmo, normal, pixel);
    return from && to && vec3d.subtract(to, from);
  };
}

/** Radians. */
export function measureTurn(gizmo: Gizmo, { axis }: Handle, start: Pixel): Measure<number> {
  const normal = gizmo.axes[axis];
  if (Math.abs(vec3d.dot(normal, towardsEye(gizmo))) < EDGE_ON) {
    const pixelsGone = gaugeAlong(gizmo, unit(vec3d.cross(normal, towardsEye(gizmo))));
    return (pixel) => (pixelsGone(pixel) - pixelsGone(start)) / ARM;
  }
  const from = armTo(gizmo, normal, start);
  return (pixel) => {
    const to = armTo(gizmo, normal, pixel);
    return from && to && Math.atan2(vec3d.dot(vec3d.cross(from, to), normal), vec3d.dot(from, to));
  };
}

/** An arm's end follows the pointer. The core grows as the pointer goes right or up. */
export function measureFactor(gizmo: Gizmo, { axis }: Handle, start: Pixel): Measure<number> {
  if (axis < 0) return ([x, y]) => 2 ** ((x - start[0] - (y - start[1])) / PIXELS_TO_DOUBLE);
  const pixelsOut = gaugeAlong(gizmo, gizmo.axes[axis]);
  return (pixel) => 1 + (pixelsOut(pixel) - pixelsOut(start)) / Math.max(pixelsOut(start), ARM / 2);
}

function armTo({ sight, pivot }: Gizmo, normal: Float64Array, pixel: Pixel): Float64Array | undefined {
  const ray = sight.rayAt(pixel);
  const depth = depthOfPlane(ray, pivot, normal);
  return depth > 0 && depth < FARTHEST * sight.depthOf(pivot) ? vec3d.subtract(pointAt(ray, depth), pivot) : undefined;
}

/** Gives a pixel's distance from the pivot, along the way that a direction goes on the screen. */
function gaugeAlong(gizmo: Gizmo, direction: Float64Array): (pixel: Pixel) => number {
  const [root, tip] = [0, 1].map((arms) => pixelAt(gizmo, direction, arms));
  return ([x, y]) => ((x - root[0]) * (tip[0] - root[0]) + (y - root[1]) * (tip[1] - root[1])) / pixelsBetween(root, tip);
}
