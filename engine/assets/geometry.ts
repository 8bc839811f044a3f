import type { Vec3 } from '../ecs/fields.ts';
import { invalidValue } from '../ecs/schema.ts';
import { TransomError } from '../error.ts';
import { length3, type Numbers } from '../math/vector.ts';
import { type Asset, keyOf } from './asset.ts';

/** How many numbers each attribute has for a vertex. */
const LANES = { positions: 3, normals: 3, tangents: 4, uvs: 2, secondUvs: 2, colors: 4, joints: 4, weights: 4 } as const;

type Attribute = keyof typeof LANES;

/** What a morph target adds to each vertex at full weight. */
export interface MorphTarget<List = Float32Array> {
  readonly positions?: List;
  readonly normals?: List;
}

/** Flat lists, as glTF has them. */
export interface GeometryInput {
  readonly positions: Numbers;
  /** Three for each triangle, counter-clockwise from the front. With none, each three vertices make one. */
  readonly indices?: Numbers;
  /** With none, each triangle is shaded flat. */
  readonly normals?: Numbers;
  /** With none, a normal map follows its texture coordinates. */
  readonly tangents?: Numbers;
  /** From the top left of a picture. */
  readonly uvs?: Numbers;
  readonly secondUvs?: Numbers;
  /** Linear red, green, blue and alpha. */
  readonly colors?: Numbers;
  readonly joints?: Numbers;
  readonly weights?: Numbers;
  readonly targets?: readonly MorphTarget<Numbers>[];
}

/** Triangles for a `Mesh` to draw. */
export interface Geometry extends Asset, Readonly<Partial<Record<Attribute, Float32Array>>> {
  readonly kind: 'geometry';
  readonly positions: Float32Array;
  readonly indices: Uint32Array;
  readonly targets: readonly MorphTarget[];
  /** A box and a sphere about `centre`, each of which holds it while it is at rest. */
  readonly centre: Vec3;
  readonly halfSize: Vec3;
  readonly radius: number;
}

/** Checks and copies the lists, and measures them. */
export function geometry(input: GeometryInput): Geometry {
  const count = input?.positions?.length / 3;
  if (!Number.isInteger(count) || count < 1) refuse('positions', input?.positions, 'three numbers for each vertex');
  const names = Object.keys(LANES) as Attribute[];
  const lists = names.map((name) => floatsOf(name, input[name], count * LANES[name]));
  const indices = indicesOf(input.indices, count);
  const targets = (input.targets ?? []).map(({ positions, normals }, i) => ({
    positions: floatsOf(`targets[${i}].positions`, positions, count * 3),
    normals: floatsOf(`targets[${i}].normals`, normals, count * 3),
  }));
  const parts = [indices, ...lists, ...targets.flatMap(({ positions, normals }) => [positions, normals])];
  const attributes = Object.fromEntries(names.map((name, i) => [name, lists[i]]));
  const positions = attributes.positions as Float32Array;
  const key = keyOf(...parts.map((part) => part ?? null));
  return Object.freeze({ kind: 'geometry', key, ...attributes, positions, indices, targets, ...measure(positions) });
}

function floatsOf(name: string, list: Numbers | undefined, length: number): Float32Array | undefined {
  if (!list) return undefined;
  const floats = new Float32Array(list);
  if (floats.length !== length || !floats.every(Number.isFinite)) refuse(name, list, `${length} finite numbers`);
  return floats;
}

function indicesOf(list: Numbers | undefined, count: number): Uint32Array {
  const indices = list ? new Uint32Array(list) : new Uint32Array(count).map((_, i) => i);
  if (indices.length % 3 !== 0 || indices.some((index, i) => index >= count || (list && index !== list[i]))) {
    refuse('indices', list, `three whole numbers below ${count} for each triangle`);
  }
  return indices;
}

function measure(positions: Float32Array): Pick<Geometry, 'centre' | 'halfSize' | 'radius'> {
  const low = [Infinity, Infinity, Infinity];
  const high = [-Infinity, -Infinity, -Infinity];
  for (let i = 0; i < positions.length; i++) {
    low[i % 3] = Math.min(low[i % 3], positions[i]);
    high[i % 3] = Math.max(high[i % 3], positions[i]);
  }
  const [x, y, z] = low.map((least, lane) => (least + high[lane]) / 2);
  let radius = 0;
  for (let i = 0; i < positions.length; i += 3) {
    radius = Math.max(radius, length3(positions[i] - x, positions[i + 1] - y, positions[i + 2] - z));
  }
  return { centre: [x, y, z], halfSize: [high[0] - x, high[1] - y, high[2] - z], radius };
}

function refuse(name: string, list: unknown, expects: string): never {
  throw new TransomError(invalidValue(`geometry.${name}`, list, expects));
}
