// The two shapes that a mannequin is made of, beside spheres. Each shows only from outside.
import { type Geometry, geometry } from '../../../../engine/assets/geometry.ts';
import type { Vec3 } from '../../../../engine/ecs/fields.ts';

const SIDES = 28;
const CAP_RINGS = 8;
const PATCH_RINGS = 5;

/** A rod with round ends, whose centres are at the origin and `length` below it. */
export function capsule(radius: number, length: number): Geometry {
  return ringed(2 * CAP_RINGS + 2, (ring, around) => {
    const isLower = ring > CAP_RINGS;
    const down = ((isLower ? ring - 1 : ring) * Math.PI) / (2 * CAP_RINGS);
    const [x, y, z] = [Math.sin(down) * Math.sin(around), Math.cos(down), Math.sin(down) * Math.cos(around)];
    return { position: [x * radius, y * radius - (isLower ? length : 0), z * radius], normal: [x, y, z] };
  });
}

/** An oblong with round corners, on the -Z side of a sphere. It reaches this many radians to each side, and up and down. */
export function patch(radius: number, across: number, up: number): Geometry {
  const squared = (lane: number): number => Math.sign(lane) * Math.abs(lane) ** 0.7;
  return ringed(PATCH_RINGS + 1, (ring, around) => {
    const [east, north] = [across * squared(Math.sin(around)), up * squared(Math.cos(around))].map((edge) => (edge * ring) / PATCH_RINGS);
    const [x, y, z] = [Math.sin(east) * Math.cos(north), Math.sin(north), -Math.cos(east) * Math.cos(north)];
    return { position: [x * radius, y * radius, z * radius], normal: [x, y, z] };
  });
}

/** Seen from outside the first ring, `around` must go counter-clockwise. */
function ringed(rings: number, vertexAt: (ring: number, around: number) => { position: Vec3; normal: Vec3 }): Geometry {
  const vertices = Array.from({ length: rings * SIDES }, (_, at) => vertexAt(Math.floor(at / SIDES), (2 * Math.PI * (at % SIDES)) / SIDES));
  const indices = vertices.slice(SIDES).flatMap((_, at) => {
    const next = at - (at % SIDES) + ((at + 1) % SIDES);
    return [at, at + SIDES, next + SIDES, at, next + SIDES, next];
  });
  return geometry({ positions: vertices.flatMap(({ position }) => position), normals: vertices.flatMap(({ normal }) => normal), indices });
}
