import { Counters, type FrameStats } from '../../../components/stats.ts';
import { resource } from '../../../engine/ecs/resource.ts';
import type { Look } from './batches.ts';
import type { MapSet } from './map-sets.ts';

/** Encodes instanced draws, and sets only the state that differs from the last one's. */
export class MeshEncoder {
  readonly #stats: FrameStats;
  #pass!: GPURenderPassEncoder;
  #pipeline?: GPURenderPipeline;
  #maps?: MapSet;
  #vertices?: GPUBuffer;
  #indices?: GPUBuffer;

  constructor(stats: FrameStats) {
    this.#stats = stats;
  }

  /** Call it whenever anything else may have used the pass. */
  begin(pass: GPURenderPassEncoder): this {
    this.#pass = pass;
    this.#pipeline = this.#maps = this.#vertices = this.#indices = undefined;
    return this;
  }

  draw(pipeline: GPURenderPipeline, { outfit, vertices, isMirrored }: Look, first: number, count: number, isInsideOut = false): void {
    const { maps, geometry } = outfit;
    const indices = geometry.indices(isMirrored !== isInsideOut);
    if (pipeline !== this.#pipeline) this.#pass.setPipeline(pipeline);
    if (maps !== this.#maps) this.#pass.setBindGroup(1, maps.group);
    if (vertices !== this.#vertices) this.#pass.setVertexBuffer(0, vertices);
    if (indices !== this.#indices) this.#pass.setIndexBuffer(indices, 'uint32');
    this.#pipeline = pipeline;
    this.#maps = maps;
    this.#vertices = vertices;
    this.#indices = indices;
    this.#pass.drawIndexed(geometry.indexCount, count, 0, 0, first);
    this.#stats.drawCalls++;
    this.#stats.instances += count;
    this.#stats.triangles += (count * geometry.indexCount) / 3;
  }
}

export const MeshEncoding = resource('MeshEncoder', (world) => new MeshEncoder(world.resource(Counters)));
