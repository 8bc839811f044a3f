import { vec3d } from 'wgpu-matrix';
import { heightAbove, OFFSET, type Plane } from './plane.ts';
import { Polygon } from './polygon.ts';
import type { Numbers } from './vector.ts';

/** Of its size: corners nearer than this are one, and a face narrower than this is none. */
const ROUNDING = 1e-9;

export interface Ball {
  readonly centre: Float64Array;
  readonly radius: number;
}

/** A convex solid: what lies above all of some planes. It is immutable, and for building things, not for each frame. */
export class Polytope {
  /** Only those that hold a face. */
  readonly planes: Plane[] = [];
  readonly corners: Float64Array[] = [];
  /** It is also taken to be no larger than about this. */
  readonly within: Ball;

  constructor(planes: readonly Plane[], within: Ball) {
    this.within = within;
    const tolerance = ROUNDING * within.radius;
    const distinct = planes.filter((plane, i) => !planes.slice(0, i).some((earlier) => samePlane(plane, earlier, tolerance, ROUNDING)));
    for (const plane of distinct) {
      const face = squareOn(plane, within);
      for (const other of distinct) if (other !== plane) face.clip(other[0], other[1], other[2], other[OFFSET]);
      const corners = withoutRepeats(cornersOf(face), tolerance);
      if (corners.length < 3) continue;
      this.planes.push(plane);
      this.corners.push(...corners);
    }
    this.corners = withoutRepeats(this.corners, tolerance);
  }

  lowest(plane: Plane): number {
    return this.corners.reduce((least, corner) => Math.min(least, heightAbove(plane, corner)), Infinity);
  }

  highest(plane: Plane): number {
    return this.corners.reduce((most, corner) => Math.max(most, heightAbove(plane, corner)), -Infinity);
  }

  /** Negative when it is empty. */
  get thickness(): number {
    return this.planes.length < 4 ? -1 : Math.min(...this.planes.map((plane) => this.highest(plane)));
  }

  contains(point: Numbers, tolerance: number): boolean {
    return this.planes.every((plane) => heightAbove(plane, point) >= -tolerance);
  }

  above(...planes: Plane[]): Polytope {
    return new Polytope([...this.planes, ...planes], this.within);
  }

  /** What is left once the solid above all these planes is taken out, in convex pieces. Slivers are dropped. */
  without(planes: readonly Plane[], sliver: number): Polytope[] {
    const pieces: Polytope[] = [];
    let rest: Polytope = this;
    for (const plane of planes) {
      if (rest.lowest(plane) >= -sliver) continue;
      pieces.push(rest.above(flipped(plane)));
      rest = rest.above(plane);
    }
    return pieces.filter((piece) => piece.thickness > sliver);
  }
}

export function planeThrough(point: Numbers, normal: Numbers): Plane {
  const plane = Float64Array.of(...vec3d.normalize(normal as Float64Array), 0);
  plane[OFFSET] = -heightAbove(plane, point);
  return plane;
}

export function flipped(plane: Plane): Plane {
  return plane.map((lane) => -lane);
}

/** Moved down by `distance`, so that more lies above it. */
export function lowered(plane: Plane, distance: number): Plane {
  return Float64Array.of(plane[0], plane[1], plane[2], plane[OFFSET] + distance);
}

export function cornersOf(polygon: Polygon): Float64Array[] {
  return Array.from({ length: polygon.count }, (_, i) => Float64Array.of(polygon.x(i), polygon.y(i), polygon.z(i)));
}

function samePlane(a: Plane, b: Plane, distance: number, angle: number): boolean {
  return vec3d.distance(a, b) <= angle && Math.abs(a[OFFSET] - b[OFFSET]) <= distance;
}

function withoutRepeats(points: Float64Array[], tolerance: number): Float64Array[] {
  return points.filter((point, i) => points.findIndex((other) => vec3d.distance(point, other) <= tolerance) === i);
}

function squareOn(plane: Plane, { centre, radius }: Ball): Polygon {
  const middle = vec3d.addScaled(centre, plane, -heightAbove(plane, centre));
  const u = vec3d.setLength(vec3d.cross(plane, Math.abs(plane[0]) < 0.7 ? [1, 0, 0] : [0, 1, 0]), 2 * radius);
  const v = vec3d.cross(plane, u);
  const square = new Polygon();
  for (const [along, across] of [u, v, vec3d.negate(u), vec3d.negate(v)].map((side, i, all) => [side, all[(i + 1) % 4]])) {
    const corner = vec3d.add(vec3d.add(middle, along), across);
    square.add(corner[0], corner[1], corner[2]);
  }
  return square;
}
