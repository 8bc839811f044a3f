import type { Mesh } from '../../components/mesh.ts';
import { resource } from '../../engine/ecs/resource.ts';
import { Gpu } from './gpu.ts';
import { boxTriangles, sphereTriangles, type Triangles, VERTEX_FLOATS } from './shapes.ts';

type Shape = (typeof Mesh.defaults)['shape'];

/** A run of the shared index buffer. */
export interface Geometry {
  readonly firstIndex: number;
  readonly indexCount: number;
}

export const VERTEX_LAYOUT: GPUVertexBufferLayout = {
  arrayStride: VERTEX_FLOATS * 4,
  attributes: [
    { shaderLocation: 0, offset: 0, format: 'float32x3' },
    { shaderLocation: 1, offset: 12, format: 'float32x3' },
  ],
};

/** Every shape, in one pair of buffers. Each is there wound both ways, so that a mirrored instance needs no pipeline of its own. */
export class GeometryStore {
  readonly #shapes: Record<Shape, readonly [plain: Geometry, mirrored: Geometry]>;
  readonly #vertices: GPUBuffer;
  readonly #indices: GPUBuffer;

  constructor(device: GPUDevice) {
    const all: Triangles = { vertices: [], indices: [] };
    this.#shapes = { box: append(boxTriangles(), all), sphere: append(sphereTriangles(), all) };
    this.#vertices = filledBuffer(device, 'vertices', GPUBufferUsage.VERTEX, new Float32Array(all.vertices));
    this.#indices = filledBuffer(device, 'indices', GPUBufferUsage.INDEX, new Uint32Array(all.indices));
  }

  of(shape: Shape, isMirrored: boolean): Geometry {
    return this.#shapes[shape][isMirrored ? 1 : 0];
  }

  bind(pass: GPURenderPassEncoder): void {
    pass.setVertexBuffer(0, this.#vertices);
    pass.setIndexBuffer(this.#indices, 'uint32');
  }

  destroy(): void {
    this.#vertices.destroy();
    this.#indices.destroy();
  }
}

function append({ vertices, indices }: Triangles, all: Triangles): [Geometry, Geometry] {
  const shifted = indices.map((index) => index + all.vertices.length / VERTEX_FLOATS);
  const run = (order: number[]): Geometry => ({ firstIndex: all.indices.push(...order) - order.length, indexCount: order.length });
  all.vertices.push(...vertices);
  return [run(shifted), run(shifted.toReversed())];
}

function filledBuffer(device: GPUDevice, label: string, usage: number, data: Float32Array | Uint32Array): GPUBuffer {
  const buffer = device.createBuffer({ label, size: data.byteLength, usage: usage | GPUBufferUsage.COPY_DST });
  device.queue.writeBuffer(buffer, 0, data.buffer);
  return buffer;
}

export const Geometries = resource('Geometries', (world) => new GeometryStore(world.resource(Gpu).device));
