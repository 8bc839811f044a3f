import { vec3d } from 'wgpu-matrix';
import type { Vec3 } from '../ecs/fields.ts';
import { heightAbove, OFFSET, type Plane } from './plane.ts';
import { Polygon } from './polygon.ts';
import { length3, type Numbers } from './vector.ts';

/** Of its size: corners nearer than this are one, and a face narrower than this is none. */
const ROUNDING = 1e-9;

const SQUARE = [
  [1, 1],
  [-1, 1],
  [-1, -1],
  [1, -1],
] as const;

export interface Ball {
  readonly centre: Float64Array;
  readonly radius: number;
}

/** A convex solid: what lies above all of some planes. It is immutable, and for building things, not for each frame. */
export class Polytope {
  /** Only those that hold a face. */
  readonly planes: Plane[] = [];
  readonly corners: Vec3[] = [];
  /** It is also taken to be no larger than about this. */
  readonly within: Ball;

  constructor(planes: readonly Plane[], within: Ball) {
    this.within = within;
    const tolerance = ROUNDING * within.radius;
    const distinct = planes.filter((plane, i) => planes.findIndex((other) => samePlane(plane, other, tolerance)) === i);
    const face = new Polygon();
    for (const plane of distinct) {
      squareOn(plane, within, face);
      for (const other of distinct) if (other !== plane) face.clipTo(other);
      const corners = addCorners(face, tolerance, []);
      if (corners.length < 3) continue;
      this.planes.push(plane);
      addCorners(face, tolerance, this.corners);
    }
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

function samePlane(a: Plane, b: Plane, distance: number): boolean {
  return length3(a[0] - b[0], a[1] - b[1], a[2] - b[2]) <= ROUNDING && Math.abs(a[OFFSET] - b[OFFSET]) <= distance;
}

/** Adds those that are not there yet. They are plain arrays, which are many times cheaper to make than typed ones. */
function addCorners(face: Polygon, tolerance: number, corners: Vec3[]): Vec3[] {
  for (let i = 0; i < face.count; i++) {
    const [x, y, z] = [face.x(i), face.y(i), face.z(i)];
    if (corners.every((corner) => length3(corner[0] - x, corner[1] - y, corner[2] - z) > tolerance)) corners.push([x, y, z]);
  }
  return corners;
}

/** A square in the plane that is wide enough to cover the ball. */
function squareOn(plane: Plane, { centre, radius }: Ball, out: Polygon): void {
  const [x, y, z] = [plane[0], plane[1], plane[2]];
  const height = heightAbove(plane, centre);
  const u = Math.abs(x) < Math.SQRT1_2 ? [0, z, -y] : [-z, 0, x];
  const v = [y * u[2] - z * u[1], z * u[0] - x * u[2], x * u[1] - y * u[0]];
  const at = (lane: number, along: number, across: number): number =>
    centre[lane] - height * plane[lane] + 3 * radius * (along * u[lane] + across * v[lane]);
  out.clear();
  for (const [along, across] of SQUARE) out.add(at(0, along, across), at(1, along, across), at(2, along, across));
}
