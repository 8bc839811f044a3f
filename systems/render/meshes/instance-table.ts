import { Material } from '../../../components/material.ts';
import { Bounds, Mesh } from '../../../components/mesh.ts';
import type { Entity } from '../../../engine/ecs/entity.ts';
import type { World } from '../../../engine/ecs/world.ts';
import { deviceResource } from '../../../engine/gpu/device-resource.ts';
import type { MirroredBuffer } from '../../../engine/gpu/mirrored-buffer.ts';
import { writeLinear } from '../../../engine/math/color.ts';
import { ORIGIN, X_AXIS, Y_AXIS, Z_AXIS } from '../../../engine/math/matrix.ts';
import { OFFSET, type Plane } from '../../../engine/math/plane.ts';
import { empty } from '../../../engine/pool.ts';
import { Gpu } from '../gpu.ts';
import type { Outfit } from './outfit.ts';

/** Where each member of instance.wgsl's `Instance` starts, in words. */
const INSTANCE = {
  matrix: 0,
  opacity: 3,
  roughness: 7,
  metallic: 11,
  flags: 15,
  originLow: 16,
  alphaCutoff: 19,
  slices: 20,
  color: 28,
  normalScale: 31,
  emissive: 32,
  occlusionStrength: 35,
  centre: 36,
  lightMapIntensity: 39,
  halfSize: 40,
  parameters: 44,
} as const;
const INSTANCE_WORDS = 48;
const PLANE_WORDS = 4;

/** Its flags. */
const UNLIT = 1;
const UNIT_SHAPE = 2;
const DOUBLE_SIDED = 4;
const FOLDED = 32;
const ALPHA_FLAGS = { opaque: 0, mask: 8, blend: 16 };

/** Changes are sent a page at a time, so that scattered ones take few calls and one alone takes few bytes. */
const PAGE_SLOTS = 8;
const PAGE_WORDS = PAGE_SLOTS * INSTANCE_WORDS;

/** The instance data that lives on the GPU. An entity has one slot, and one more for each aperture that it reaches through. */
export class InstanceTable {
  readonly #buffer: MirroredBuffer;
  readonly #materials;
  readonly #bounds;
  readonly #geometries;
  readonly #free: number[] = [];
  readonly #dirtyPages: number[] = [];
  #count = 0;

  constructor(world: World) {
    this.#buffer = world.resource(Gpu).instances;
    this.#materials = world.columns(Material);
    this.#bounds = world.columns(Bounds);
    this.#geometries = world.columns(Mesh).geometry;
  }

  claim(): number {
    const slot = this.#free.pop() ?? this.#count++;
    this.#buffer.reserve(Math.ceil(this.#count / PAGE_SLOTS) * PAGE_WORDS);
    return slot;
  }

  release(slot: number): void {
    this.#free.push(slot);
  }

  /** `matrix` takes the entity's coordinates to a room's, and only what is above both `slices` is drawn. */
  write(slot: number, entity: Entity, outfit: Outfit, matrix: Float64Array, slices: readonly Plane[]): void {
    const { floats } = this.#buffer;
    const at = slot * INSTANCE_WORDS;
    floats.set(matrix, at + INSTANCE.matrix);
    for (let lane = 0; lane < 3; lane++) {
      floats[at + INSTANCE.originLow + lane] = matrix[ORIGIN + lane] - floats[at + INSTANCE.matrix + ORIGIN + lane];
      floats[at + INSTANCE.centre + lane] = this.#bounds.centre[entity * 3 + lane];
      floats[at + INSTANCE.halfSize + lane] = this.#bounds.halfSize[entity * 3 + lane];
    }
    for (let i = 0; i < slices.length; i++) {
      const start = at + INSTANCE.slices + i * PLANE_WORDS;
      floats.set(slices[i], start);
      floats[start + OFFSET] = slices[i][OFFSET] + along(slices[i], matrix, ORIGIN);
    }
    this.#writeMaterial(entity, outfit, at);
    const page = Math.floor(slot / PAGE_SLOTS);
    if (this.#dirtyPages.at(-1) !== page) this.#dirtyPages.push(page);
  }

  /** How far the box round the instance reaches from its centre, along a plane's normal. */
  reachAlong(slot: number, plane: Plane): number {
    const { floats } = this.#buffer;
    const at = slot * INSTANCE_WORDS;
    const x = along(plane, floats, at + X_AXIS) * floats[at + INSTANCE.halfSize];
    const y = along(plane, floats, at + Y_AXIS) * floats[at + INSTANCE.halfSize + 1];
    const z = along(plane, floats, at + Z_AXIS) * floats[at + INSTANCE.halfSize + 2];
    return Math.abs(x) + Math.abs(y) + Math.abs(z);
  }

  /** Sends what has been written, and returns how many bytes that took. */
  upload(): number {
    const pages = this.#dirtyPages;
    // Sorting allocates, even a list of one.
    if (!pages.every(isInOrder)) pages.sort((a, b) => a - b);
    let bytes = 0;
    for (let first = 0, last = 0; last < pages.length; last++) {
      if (last + 1 < pages.length && pages[last + 1] <= pages[last] + 1) continue;
      bytes += this.#buffer.upload(pages[first] * PAGE_WORDS, (pages[last] + 1) * PAGE_WORDS);
      first = last + 1;
    }
    empty(pages);
    return bytes;
  }

  #writeMaterial(entity: Entity, { alphaMode, isDoubleSided, isFolded }: Outfit, at: number): void {
    const { floats, words } = this.#buffer;
    const material = this.#materials;
    writeLinear(material.color[entity], 1, floats, at + INSTANCE.color);
    writeLinear(material.emissive[entity], material.emissiveIntensity[entity], floats, at + INSTANCE.emissive);
    floats[at + INSTANCE.opacity] = material.opacity[entity];
    floats[at + INSTANCE.roughness] = material.roughness[entity];
    floats[at + INSTANCE.metallic] = material.metallic[entity];
    floats[at + INSTANCE.alphaCutoff] = material.alphaCutoff[entity];
    floats[at + INSTANCE.normalScale] = material.normalScale[entity];
    floats[at + INSTANCE.occlusionStrength] = material.occlusionStrength[entity];
    floats[at + INSTANCE.lightMapIntensity] = material.lightMapIntensity[entity];
    for (let lane = 0; lane < 4; lane++) floats[at + INSTANCE.parameters + lane] = material.parameters[entity * 4 + lane];
    const shape = this.#geometries[entity] ? 0 : UNIT_SHAPE | (isFolded ? FOLDED : 0);
    words[at + INSTANCE.flags] = (material.unlit[entity] ? UNLIT : 0) | shape | (isDoubleSided ? DOUBLE_SIDED : 0) | ALPHA_FLAGS[alphaMode];
  }
}

function isInOrder(page: number, index: number, pages: readonly number[]): boolean {
  return index === 0 || pages[index - 1] <= page;
}

function along(plane: Plane, vectors: ArrayLike<number>, at: number): number {
  return plane[0] * vectors[at] + plane[1] * vectors[at + 1] + plane[2] * vectors[at + 2];
}

export const Instances = deviceResource('Instances', (world) => new InstanceTable(world));
