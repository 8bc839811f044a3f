import { Counters } from '../../../components/stats.ts';
import type { World } from '../../../engine/ecs/world.ts';
import { BoundGroup, fragmentLayout } from '../../../engine/gpu/bound-group.ts';
import { deviceResource } from '../../../engine/gpu/device-resource.ts';
import { MirroredBuffer } from '../../../engine/gpu/mirrored-buffer.ts';
import type { PlannedView } from '../../portals/planned-view.ts';
import { Distances } from '../../render/distances.ts';
import { Encoding } from '../../render/drawing.ts';
import { Gpu } from '../../render/gpu.ts';
import type { GpuPicture } from '../../render/pictures/pictures.ts';
import { BLENDED, createScenePipeline } from '../../render/pipeline-state.ts';
import viewCode from '../../render/shaders/view.wgsl';
import { Targets } from '../../render/targets.ts';
import type { Panes, Translucent } from '../../render/translucents.ts';
import { SLOPE_PIXELS } from '../../render/upload-masks.ts';
import { OVERLAP } from '../../render/view-depth.ts';
import { DistanceSort } from './distance-sort.ts';
import { SpriteTable } from './sprite-table.ts';
import spriteCode from './sprites.wgsl';

const CORNERS = 4;

/** Holds the frame's sprites, and draws runs of them. One pipeline serves every emitter, so only a change of picture splits a draw. */
export class SpritePainter implements Translucent {
  readonly table = new SpriteTable();
  readonly sprites: MirroredBuffer;
  /** Each view's sprites in turn, as the table and as the GPU knows them, and by a view's index where its own start and end. */
  readonly sorted = new DistanceSort();
  readonly order: MirroredBuffer;
  readonly starts: number[] = [];
  readonly ends: number[] = [];
  /** The runs offered in this frame. */
  runCount = 0;
  readonly #runStarts: number[] = [];
  readonly #runEnds: number[] = [];
  readonly #world: World;
  readonly #pipeline: GPURenderPipeline;
  readonly #layout: GPUBindGroupLayout;
  /** By picture. */
  readonly #groups = new WeakMap<GPUTextureView, BoundGroup>();

  static async create(world: World): Promise<SpritePainter> {
    const gpu = world.resource(Gpu);
    const label = 'sprites';
    const storage = { visibility: GPUShaderStage.VERTEX, buffer: { type: 'read-only-storage' } } as const;
    const layout = fragmentLayout(gpu.device, label, [storage, { texture: {} }, { sampler: {} }]);
    const module = gpu.device.createShaderModule({ label, code: viewCode + spriteCode });
    const places: GPUVertexBufferLayout = {
      arrayStride: 4,
      stepMode: 'instance',
      attributes: [{ shaderLocation: 0, offset: 0, format: 'uint32' }],
    };
    const multisampled = Number(gpu.samples > 1);
    const vertex = { module, buffers: [places], constants: { multisampled, overlap: OVERLAP, slopePixels: SLOPE_PIXELS } };
    const fragment = { module, constants: { multisampled } };
    const stages = {
      label,
      vertex,
      fragment,
      primitive: { topology: 'triangle-strip' } as const,
      bindGroupLayouts: [layout, world.resource(Distances).layout],
    };
    return new SpritePainter(world, await createScenePipeline(gpu, stages, BLENDED), layout);
  }

  private constructor(world: World, pipeline: GPURenderPipeline, layout: GPUBindGroupLayout) {
    const { device } = world.resource(Gpu);
    this.#world = world;
    this.#pipeline = pipeline;
    this.#layout = layout;
    this.sprites = new MirroredBuffer(device, 'sprites', GPUBufferUsage.STORAGE);
    this.order = new MirroredBuffer(device, 'visible sprites', GPUBufferUsage.VERTEX);
  }

  /**
   * Offers a view's sprites as runs, broken only where something else that blends lies between them. That spares the panes a sort
   * of every sprite, and needs everything else to have been offered first.
   */
  readonly offer = ({ index }: PlannedView, panes: Panes): void => {
    const { distances } = this.sorted;
    const end = this.ends[index];
    const others = panes.count;
    if (this.starts[index] === end) return;
    panes.sort();
    for (let start = this.starts[index], other = 0; start < end; ) {
      while (other < others && panes.at(other).distance >= distances[start]) other++;
      const limit = other < others ? panes.at(other).distance : -1;
      let stop = start + 1;
      while (stop < end && distances[stop] > limit) stop++;
      panes.add(this, (distances[start] + distances[stop - 1]) / 2, this.runCount);
      this.#runStarts[this.runCount] = start;
      this.#runEnds[this.runCount++] = stop;
      start = stop;
    }
  };

  draw(firstRun: number, runs: number): void {
    const first = this.#runStarts[firstRun];
    const count = this.#runEnds[firstRun + runs - 1] - first;
    const { pass } = this.#world.resource(Encoding);
    const { pictures } = this.table;
    const { items } = this.sorted;
    pass.setPipeline(this.#pipeline);
    pass.setBindGroup(2, this.#world.resource(Distances).group);
    pass.setVertexBuffer(0, this.order.buffer);
    for (let start = first, end = first; start < first + count; start = end) {
      let picture: GpuPicture | undefined;
      // A sprite with no picture goes with any.
      for (; end < first + count; end++) {
        const own = pictures[items[end]];
        if (own && picture && own !== picture) break;
        picture ??= own;
      }
      pass.setBindGroup(1, this.#groupFor(picture));
      pass.draw(CORNERS, end - start, 0, start);
      this.#world.resource(Counters).drawCalls++;
    }
    this.#world.resource(Counters).triangles += 2 * count;
  }

  #groupFor(picture: GpuPicture | undefined): GPUBindGroup {
    const { device, smooth } = this.#world.resource(Gpu);
    const view = picture?.view ?? this.#world.resource(Targets).blank;
    const bound = this.#groups.get(view) ?? new BoundGroup(device, this.#layout);
    this.#groups.set(view, bound);
    return bound.setBuffer(0, this.sprites.buffer).set(1, view).set(2, smooth).group;
  }
}

export const Painter = deviceResource<SpritePainter>('SpritePainter');
