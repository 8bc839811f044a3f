import type { Entity } from '../../../engine/ecs/entity.ts';
import { resource } from '../../../engine/ecs/resource.ts';
import type { World } from '../../../engine/ecs/world.ts';
import { filledBuffer } from '../../../engine/gpu/filled-buffer.ts';
import { CountedStore, type Shareable } from '../counted-store.ts';
import { Gpu } from '../gpu.ts';
import { unitBox, unitSphere } from './shapes.ts';
import { packVertices, type Triangles } from './vertex-layout.ts';

/** A geometry's buffers. */
export class GpuGeometry implements Shareable {
  readonly key: string;
  readonly bytes: number;
  /** A compute shader may read it, to deform it. */
  readonly vertices: GPUBuffer;
  readonly indexCount: number;
  readonly hasColors: boolean;
  readonly #device: GPUDevice;
  readonly #order: Uint32Array;
  readonly #indices: GPUBuffer;
  #reversed?: GPUBuffer;

  constructor(device: GPUDevice, geometry: Triangles) {
    this.#device = device;
    this.#order = geometry.indices;
    this.key = geometry.key;
    this.indexCount = geometry.indices.length;
    this.hasColors = geometry.colors !== undefined;
    this.vertices = filledBuffer(device, 'vertices', GPUBufferUsage.VERTEX | GPUBufferUsage.STORAGE, packVertices(geometry));
    this.#indices = filledBuffer(device, 'indices', GPUBufferUsage.INDEX, geometry.indices);
    this.bytes = this.vertices.size + this.#indices.size;
  }

  /** Wound the other way, they draw a mirrored instance or the inside of one, so that neither needs a pipeline of its own. */
  indices(isReversed: boolean): GPUBuffer {
    if (!isReversed) return this.#indices;
    this.#reversed ??= filledBuffer(this.#device, 'reversed indices', GPUBufferUsage.INDEX, this.#order.toReversed());
    return this.#reversed;
  }

  destroy(): void {
    for (const buffer of [this.vertices, this.#indices, this.#reversed]) buffer?.destroy();
  }
}

export const Geometries = resource('Geometries', () => new CountedStore<GpuGeometry>());

export const Shapes = resource('Shapes', () => ({ box: unitBox(), sphere: unitSphere() }));

/** Give it back with `Geometries.release`. */
export function claimGeometry(world: World, geometry: Triangles): GpuGeometry {
  return world.resource(Geometries).claim(geometry.key, () => new GpuGeometry(world.resource(Gpu).device, geometry));
}

/** Buffers in the same layout, to be drawn in place of an entity's shared vertices. Whoever writes one marks its `Bounds` as changed. */
export const OwnVertices = resource('OwnVertices', () => new Map<Entity, GPUBuffer>());
