import { vec3d } from 'wgpu-matrix';
import type { Entity } from '../../engine/ecs/entity.ts';
import type { World } from '../../engine/ecs/world.ts';
import type { Similarity } from '../../engine/math/similarity.ts';
import { type Numbers, vector3 } from '../../engine/math/vector.ts';
import { globalMatrix, rigidFrame, stretchOf } from '../physics/poses.ts';

/** A box in a room, grown all round by `rounding`. With no size of its own it is a ball, and with only a height a capsule. */
export interface Box {
  readonly centre: Float64Array;
  readonly axes: readonly Float64Array[];
  readonly half: Float64Array;
  readonly rounding: number;
}

/** Where along a line, from 0 to 1, something begins and ends. */
export type Span = readonly [start: number, end: number];

/** Takes a box from an entity's own coordinates to its room's. */
export function boxOn(world: World, entity: Entity, centre: Numbers, half: Numbers, rounding = 0): Box {
  const matrix = globalMatrix(world, entity);
  const frame = rigidFrame(matrix);
  const stretch = stretchOf(world, entity);
  return {
    centre: vec3d.transformMat4(Float64Array.from(centre), matrix),
    axes: [vector3(1, 0, 0), vector3(0, 1, 0), vector3(0, 0, 1)].map((axis) => frame.direction(axis, axis)),
    half: vec3d.multiply(Float64Array.from(half), stretch),
    rounding: rounding * Math.max(...stretch),
  };
}

export function mapBox(through: Similarity, { centre, axes, half, rounding }: Box): Box {
  const { scale } = through;
  const turned = axes.map((axis) => through.direction(axis));
  return { centre: through.point(centre), axes: turned, half: vec3d.mulScalar(half, scale), rounding: rounding * scale };
}

/** From its centre, along a unit vector. */
export function reachOf({ axes, half, rounding }: Box, direction: Float64Array): number {
  return axes.reduce((reach, axis, i) => reach + Math.abs(vec3d.dot(axis, direction)) * half[i], rounding);
}

/** How far the boxes go from a point against a unit vector: below it, if that is up. */
export function depthOf(boxes: readonly Box[], point: Float64Array, up: Float64Array): number {
  return boxes.reduce((depth, box) => Math.max(depth, reachOf(box, up) - vec3d.dot(vec3d.subtract(box.centre, point), up)), 0);
}

/** The part of a line that is in a box whose sides have each been moved out by `margin` of its axis. */
export function spanInside(box: Box, from: Float64Array, to: Float64Array, margin: (axis: Float64Array) => number): Span | null {
  let [start, end] = [0, 1];
  for (const [i, axis] of box.axes.entries()) {
    const limit = box.half[i] + box.rounding + margin(axis);
    const middle = vec3d.dot(box.centre, axis);
    const [first, last] = [vec3d.dot(from, axis) - middle, vec3d.dot(to, axis) - middle];
    if (Math.min(first, last) > limit || Math.max(first, last) < -limit) return null;
    if (Math.abs(first) > limit) start = Math.max(start, (first - Math.sign(first) * limit) / (first - last));
    if (Math.abs(last) > limit) end = Math.min(end, (first - Math.sign(last) * limit) / (first - last));
  }
  return start <= end ? [start, end] : null;
}
