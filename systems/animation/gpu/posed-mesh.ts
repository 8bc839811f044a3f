import type { World } from '../../../engine/ecs/world.ts';
import { MATRIX_LANES } from '../../../engine/math/matrix.ts';
import { Gpu } from '../../render/gpu.ts';
import { claimGeometry, Geometries, type GpuGeometry } from '../../render/meshes/geometry.ts';
import type { Deformation } from '../deformation.ts';
import { Deformers, GpuDeformers, layoutOf } from './deformers.ts';
import { DeformPipeline, WORKGROUP_SIZE } from './pipeline.ts';

/** Where `columns` starts in `Pose` of deform.wgsl. */
const HEADER_WORDS = 8;
const COLUMN_WORDS = 4;

/** What one deformed mesh holds on the GPU. */
export class PosedMesh {
  readonly vertices: GPUBuffer;
  /** Of the buffers that are its alone. */
  readonly bytes: number;
  readonly #world: World;
  readonly #geometry: GpuGeometry;
  readonly #deformers: GpuDeformers;
  readonly #jointWords: number;
  readonly #pose: Float32Array<ArrayBuffer>;
  readonly #poseBuffer: GPUBuffer;
  readonly #group: GPUBindGroup;
  readonly #workgroups: number;

  constructor(world: World, deformation: Deformation) {
    const { device } = world.resource(Gpu);
    const { geometry, weights } = deformation;
    const { vertexCount, firstShift, shiftWords } = layoutOf(geometry);
    this.#world = world;
    this.#geometry = claimGeometry(world, geometry);
    this.#deformers = world.resource(Deformers).claim(geometry.key, () => new GpuDeformers(device, geometry));
    this.#workgroups = Math.ceil(vertexCount / WORKGROUP_SIZE);
    this.#jointWords = jointWordsOf(deformation);
    this.#pose = new Float32Array(HEADER_WORDS + this.#jointWords + Math.ceil(weights.length / COLUMN_WORDS) * COLUMN_WORDS);
    new Uint32Array(this.#pose.buffer).set([vertexCount, this.#jointWords / MATRIX_LANES, weights.length, firstShift, shiftWords]);

    const { STORAGE, COPY_DST, VERTEX } = GPUBufferUsage;
    const label = 'posed vertices';
    this.#poseBuffer = device.createBuffer({ label: 'pose', size: this.#pose.byteLength, usage: STORAGE | COPY_DST });
    this.vertices = device.createBuffer({ label, size: this.#geometry.vertices.buffer.size, usage: STORAGE | VERTEX });
    this.bytes = this.#poseBuffer.size + this.vertices.size;
    const buffers = [this.#poseBuffer, this.#deformers.buffer, this.#geometry.vertices.buffer, this.vertices];
    const entries = buffers.map((buffer, binding) => ({ binding, resource: { buffer } }));
    this.#group = device.createBindGroup({ label, layout: world.resource(DeformPipeline).getBindGroupLayout(0), entries });
  }

  fits(deformation: Deformation): boolean {
    return deformation.geometry.key === this.#geometry.key && jointWordsOf(deformation) === this.#jointWords;
  }

  /** Returns how many bytes it sent. */
  deform(pass: GPUComputePassEncoder, { skin, weights }: Deformation): number {
    if (skin) this.#pose.set(skin.matrices, HEADER_WORDS);
    this.#pose.set(weights, HEADER_WORDS + this.#jointWords);
    this.#world.resource(Gpu).device.queue.writeBuffer(this.#poseBuffer, 0, this.#pose);
    pass.setBindGroup(0, this.#group);
    pass.dispatchWorkgroups(this.#workgroups);
    return this.#pose.byteLength;
  }

  destroy(): void {
    this.vertices.destroy();
    this.#poseBuffer.destroy();
    this.#world.resource(Geometries).release(this.#geometry);
    this.#world.resource(Deformers).release(this.#deformers);
  }
}

function jointWordsOf({ skin }: Deformation): number {
  return skin?.matrices.length ?? 0;
}
