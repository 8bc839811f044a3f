import { vec3d } from 'wgpu-matrix';
import type { Numbers } from '../../../../engine/math/vector.ts';
import { cornerOf, type Triangles } from '../picking/hit-shapes.ts';
import { unit } from '../picking/ray.ts';

/** Straight lines, each as the x, y and z of one end and then of the other. It is sent to the GPU once, however often it is drawn. */
export type Figure = Float32Array;

export const LINE_LANES = 6;

type Path = readonly Numbers[];

function figure(...paths: Path[]): Figure {
  const lanesOf = (point: Numbers): number[] => [point[0], point[1], point[2] ?? 0];
  return Float32Array.from(paths.flatMap((path) => path.slice(1).flatMap((to, i) => [...lanesOf(path[i]), ...lanesOf(to)])));
}

/** From a list of x and y in turn. */
function flat(...lanes: number[]): Path {
  return Array.from({ length: lanes.length / 2 }, (_, i) => lanes.slice(2 * i, 2 * i + 2));
}

function circle(radius: number, sides: number, [x, y] = [0, 0]): Path {
  const angles = Array.from({ length: sides + 1 }, (_, i) => (2 * Math.PI * i) / sides);
  return angles.map((angle) => [x + radius * Math.cos(angle), y + radius * Math.sin(angle)]);
}

/** A flat path in each of the three planes, this far along the axis that is left. */
function inEachPlane(path: Path, height: number): Path[] {
  return [0, 1, 2].map((shift) => path.map((point) => [0, 1, 2].map((lane) => [point[0], point[1], height][(lane + shift) % 3])));
}

function spokes(count: number, from: number, to: number): Path[] {
  return circle(1, count)
    .slice(1)
    .map((way) => [from, to].map((reach) => [way[0] * reach, way[1] * reach]));
}

function steps(count: number): number[] {
  return Array.from({ length: count }, (_, i) => (2 * i) / (count - 1) - 1);
}

const SQUARE = flat(1, 1, -1, 1, -1, -1, 1, -1, 1, 1);
const EDGES = [-1, 1].flatMap((x) => [-1, 1].flatMap((y) => [0, 1, 2].map((axis) => [-1, 1].map((end) => [x, y].toSpliced(axis, 0, end)))));

/** Each reaches 1 from its origin. */
export const FIGURES = {
  dot: figure(flat(0, 0, 0, 0)),
  rectangle: figure(SQUARE),
  ellipse: figure(circle(1, 64)),
  box: figure(...EDGES),
  sphere: figure(...inEachPlane(circle(1, 48), 0)),
  /** The sides of a cylinder along Y. */
  staves: figure(...spokes(4, 0, 1).map(([, rim]) => [-1, 1].map((y) => [rim[0], y, rim[1]]))),
  /** Along +Z. */
  arrow: figure(...[[0, 0, 0], ...circle(0.12, 4).map((barb) => [barb[0], barb[1], 0.72])].map((end) => [[0, 0, 1], end])),
  /** Along +Z. */
  dashes: figure(...Array.from({ length: 16 }, (_, i) => [i, i + 0.7].map((at) => [0, 0, at / 15.7]))),
  /** A ring in the XZ plane with an arrow out of it along -Z, and a post up +Y. */
  stand: figure(
    ...[circle(0.35, 24), flat(0, -0.35, 0, -1), flat(-0.2, -0.75, 0, -1, 0.2, -0.75)].map((path) =>
      path.map((point) => [point[0], 0, point[1]]),
    ),
    flat(0, 0, 0, 1),
  ),
  /** In the XZ plane, of 20 squares each way. */
  grid: figure(...steps(21).flatMap((at) => [[-1, 1].map((end) => [at, 0, end]), [-1, 1].map((end) => [end, 0, at])])),
} as const;

/** Diagonals that fill an outline. */
export const HATCHES = {
  rectangle: figure(
    ...steps(13).map((at) => flat(Math.max(2 * at - 1, -1), Math.max(-2 * at - 1, -1), Math.min(2 * at + 1, 1), Math.min(1 - 2 * at, 1))),
  ),
  ellipse: figure(
    ...steps(10).map((at) => [-1, 1].map((end) => [at, -at].map((lane) => Math.SQRT1_2 * (lane + end * Math.sqrt(1 - at * at))))),
  ),
} as const;

/** These are in pixels, with Y up, and face the eye. */
export const GLYPHS = {
  light: figure(circle(3, 12), ...spokes(8, 6, 8)),
  camera: figure(flat(-7, -4, 2, -4, 2, 4, -7, 4, -7, -4), flat(2, 0, 7, 3.5, 7, -3.5, 2, 0)),
  player: figure(circle(2.8, 12, [0, 4.5]), flat(-5, -6.5, -4, -2.5, -2, -1, 2, -1, 4, -2.5, 5, -6.5, -5, -6.5)),
  sensor: figure(circle(7, 20), circle(2.5, 8)),
  arrival: figure(flat(0, 7, 0, -3), flat(-4, 1, 0, -3, 4, 1), flat(-6, -6, 6, -6)),
  other: figure(flat(0, 7, 7, 0, 0, -7, -7, 0, 0, 7)),
} as const;

/** The cosine above which two triangles are one face. */
const FLAT = 0.9999;

/** The edges of a mesh, less those that only divide a flat face. */
export function edgesOf(mesh: Triangles): Figure {
  const edges = new Map<number, { readonly ends: readonly Float64Array[]; readonly normal: Float64Array }>();
  for (let at = 0; at < mesh.indices.length; at += 3) {
    const corners = [0, 1, 2].map((i) => cornerOf(mesh, at + i));
    const normal = unit(vec3d.cross(vec3d.subtract(corners[1], corners[0]), vec3d.subtract(corners[2], corners[0])));
    for (let i = 0; i < 3; i++) {
      const [a, b] = [mesh.indices[at + i], mesh.indices[at + ((i + 1) % 3)]];
      const key = Math.min(a, b) * mesh.positions.length + Math.max(a, b);
      const twin = edges.get(key);
      if (twin && vec3d.dot(twin.normal, normal) > FLAT) edges.delete(key);
      else edges.set(key, { ends: [corners[i], corners[(i + 1) % 3]], normal });
    }
  }
  return Float32Array.from([...edges.values()].flatMap(({ ends: [from, to] }) => [...from, ...to]));
}
