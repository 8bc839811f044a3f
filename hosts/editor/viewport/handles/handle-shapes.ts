// Handles are flat shapes over the picture, of one size however far off they are. The same shapes are drawn and are taken hold of.
import { vec3d } from 'wgpu-matrix';
import { clamp } from '../../../../engine/math/vector.ts';
import { least } from '../picking/pick.ts';
import { flattened, unit } from '../picking/ray.ts';
import { type Pixel, pixelsBetween } from '../picking/sight.ts';
import type { Gizmo } from './gizmo.ts';

/** Moves `along` an axis or `across` it, turns `about` it, `stretch`es along it, or makes it `grow` evenly. */
export interface Grip {
  readonly kind: 'along' | 'across' | 'about' | 'stretch' | 'grow';
  readonly axis: number;
}

export interface Handle extends Grip {
  readonly line: readonly Pixel[];
  /** A convex patch. */
  readonly patch: readonly Pixel[];
}

/** Pixels. */
export const ARM = 84;
const SIZES = { gap: 12, arrow: 14, knob: 5, core: 8, reach: 9 };
/** Shares of an arm. */
const TILE = { from: 0.28, to: 0.52 };
/** The cosines of the angles from the line of sight at which an arm is too end-on to use, a tile too edge-on, and a ring shows whole. */
const FACING = { arm: 0.985, tile: 0.15, ring: 0.9 };
const RING_SIDES = 48;

export function handlesOf(gizmo: Gizmo): Handle[] {
  const axes = [0, 1, 2];
  if (gizmo.tool === 'turn') return axes.map((axis) => ringOf(gizmo, axis));
  const arms = axes.filter((axis) => Math.abs(facingOf(gizmo, axis)) < FACING.arm);
  const tiles = axes.filter((axis) => Math.abs(facingOf(gizmo, axis)) > FACING.tile);
  if (gizmo.tool === 'move') return [...tiles.map((axis) => tileOf(gizmo, axis)), ...arms.map((axis) => armOf(gizmo, axis, 'along'))];
  const core: Handle = { kind: 'grow', axis: -1, line: [], patch: squareAt(pixelAt(gizmo, gizmo.axes[0], 0), SIZES.core) };
  return [...arms.map((axis) => armOf(gizmo, axis, gizmo.scalesEvenly ? 'grow' : 'stretch')), core];
}

export function handleAt(handles: readonly Handle[], pixel: Pixel): Handle | undefined {
  return least(handles, ({ line, patch }) => {
    const miss = holds(patch, pixel) ? 0 : Math.min(missOf(line, pixel), missOf([...patch, ...patch.slice(0, 1)], pixel));
    return miss <= SIZES.reach ? miss : Infinity;
  });
}

export function isSameGrip(a: Grip | undefined, b: Grip | undefined): boolean {
  return a?.kind === b?.kind && a?.axis === b?.axis;
}

export function towardsEye({ sight, pivot }: Gizmo): Float64Array {
  return unit(vec3d.subtract(sight.eye.position, pivot));
}

/** Of the point that is this many arms from the pivot. */
export function pixelAt({ sight, pivot }: Gizmo, direction: Float64Array, arms: number): Pixel {
  return sight.pixelOf(vec3d.addScaled(pivot, direction, arms * ARM * sight.metresPerPixel(sight.depthOf(pivot))));
}

function facingOf(gizmo: Gizmo, axis: number): number {
  return vec3d.dot(gizmo.axes[axis], towardsEye(gizmo));
}

function armOf(gizmo: Gizmo, axis: number, kind: Grip['kind']): Handle {
  const [root, tip] = [0, 1].map((arms) => pixelAt(gizmo, gizmo.axes[axis], arms));
  const [x, y] = [0, 1].map((lane) => (tip[lane] - root[lane]) / pixelsBetween(root, tip));
  const from = (start: Pixel, ahead: number, aside: number): Pixel => [start[0] + x * ahead - y * aside, start[1] + y * ahead + x * aside];
  const arrow = [from(tip, 0, SIZES.knob), from(tip, SIZES.arrow, 0), from(tip, 0, -SIZES.knob)];
  return { kind, axis, line: [from(root, SIZES.gap, 0), tip], patch: kind === 'along' ? arrow : squareAt(tip, SIZES.knob) };
}

function tileOf(gizmo: Gizmo, axis: number): Handle {
  const [u, v] = [1, 2].map((step) => gizmo.axes[(axis + step) % 3]);
  const corner = (a: number, b: number): Pixel => pixelAt(gizmo, vec3d.addScaled(vec3d.mulScalar(u, a), v, b), 1);
  const { from, to } = TILE;
  return { kind: 'across', axis, line: [], patch: [corner(from, from), corner(to, from), corner(to, to), corner(from, to)] };
}

/** Only the near half of one that is seen aslant, so that three rings do not tangle. */
function ringOf(gizmo: Gizmo, axis: number): Handle {
  const isWhole = Math.abs(facingOf(gizmo, axis)) > FACING.ring;
  const near = isWhole ? gizmo.axes[(axis + 1) % 3] : unit(flattened(towardsEye(gizmo), gizmo.axes[axis]));
  const side = vec3d.cross(gizmo.axes[axis], near);
  const line = Array.from({ length: RING_SIDES + 1 }, (_, i) => {
    const angle = (i / RING_SIDES - 0.5) * (isWhole ? 2 : 1.1) * Math.PI;
    return pixelAt(gizmo, vec3d.addScaled(vec3d.mulScalar(near, Math.cos(angle)), side, Math.sin(angle)), 1);
  });
  return { kind: 'about', axis, line, patch: [] };
}

function squareAt([x, y]: Pixel, half: number): Pixel[] {
  return [-1, 1].flatMap((row) => [row, -row].map((column): Pixel => [x + column * half, y + row * half]));
}

function missOf(line: readonly Pixel[], [x, y]: Pixel): number {
  const misses = line.slice(1).map(([toX, toY], i) => {
    const [dx, dy, px, py] = [toX - line[i][0], toY - line[i][1], x - line[i][0], y - line[i][1]];
    const share = clamp((px * dx + py * dy) / (dx * dx + dy * dy) || 0, 0, 1);
    return Math.hypot(px - share * dx, py - share * dy);
  });
  return Math.min(...misses);
}

function holds(patch: readonly Pixel[], [x, y]: Pixel): boolean {
  const sides = patch.map(([ax, ay], i) => {
    const [bx, by] = patch[(i + 1) % patch.length];
    return Math.sign((bx - ax) * (y - ay) - (by - ay) * (x - ax));
  });
  return new Set(sides).size === 1;
}
