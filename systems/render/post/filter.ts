import { Counters } from '../../../components/stats.ts';
import type { World } from '../../../engine/ecs/world.ts';
import { BoundGroup, fragmentLayout } from '../../../engine/gpu/bound-group.ts';
import { deviceResource } from '../../../engine/gpu/device-resource.ts';
import type { PlannedView } from '../../portals/planned-view.ts';
import { Encoding } from '../drawing.ts';
import { Gpu } from '../gpu.ts';
import { createPipelineSet } from '../pipeline-state.ts';
import coverScreenCode from '../shaders/cover-screen.wgsl';
import viewCode from '../shaders/view.wgsl';
import { Targets } from '../targets.ts';
import filterCode from './filter.wgsl';

const FilterLayout = deviceResource('FilterLayout', (world) =>
  fragmentLayout(world.resource(Gpu).device, 'filter', [
    { texture: {} },
    { texture: { sampleType: 'unfilterable-float' } },
    { sampler: {} },
  ]),
);

/** What one run of a filter reads, as filter.wgsl has it, and writes. */
export interface FilterRun {
  readonly camera: PlannedView;
  readonly sampled?: GPUTextureView;
  readonly loaded?: GPUTextureView;
  readonly into: GPUTextureView;
  /** Whether what is there is kept. */
  readonly isOver?: boolean;
  /** Whether `into` is as large as the screen, so that only the camera's viewport need be drawn. */
  readonly isFullSize?: boolean;
}

/** A fragment shader that is run once over a camera's finished image, however many views are in that. */
export class Filter {
  readonly #world: World;
  readonly #set: { readonly pipeline: GPURenderPipeline };
  readonly #attachment = { storeOp: 'store', clearValue: [0, 0, 0, 1] } as GPURenderPassColorAttachment;
  readonly #pass: GPURenderPassDescriptor;
  readonly #groups = new WeakMap<GPUTextureView, BoundGroup>();

  static async create(world: World, code: string, entryPoint: string, target: GPUColorTargetState): Promise<Filter> {
    const { device, sceneLayout } = world.resource(Gpu);
    const label = entryPoint;
    const module = device.createShaderModule({ label, code: viewCode + coverScreenCode + filterCode + code });
    const layout = device.createPipelineLayout({ label, bindGroupLayouts: [sceneLayout, world.resource(FilterLayout)] });
    const fragment = { module, entryPoint, targets: [target] };
    const set = await createPipelineSet(world.resource(Gpu), { pipeline: { label, layout, vertex: { module }, fragment } });
    return new Filter(world, label, set);
  }

  private constructor(world: World, label: string, set: { readonly pipeline: GPURenderPipeline }) {
    this.#world = world;
    this.#set = set;
    this.#pass = { label, colorAttachments: [this.#attachment] };
  }

  run(encoder: GPUCommandEncoder, { camera, sampled, loaded, into, isOver, isFullSize }: FilterRun): void {
    const { blank } = this.#world.resource(Targets);
    const encoding = this.#world.resource(Encoding);
    this.#attachment.view = into;
    this.#attachment.loadOp = isOver ? 'load' : 'clear';
    const pass = encoding.beginPass(encoder, this.#pass);
    encoding.state.setView(camera.index);
    if (isFullSize) encoding.state.setScissor(camera.scissor);
    pass.setPipeline(this.#set.pipeline);
    pass.setBindGroup(1, this.#groupFor(sampled ?? blank, loaded ?? blank));
    pass.draw(3);
    pass.end();
    this.#world.resource(Counters).drawCalls++;
  }

  #groupFor(sampled: GPUTextureView, loaded: GPUTextureView): GPUBindGroup {
    const { device, smooth } = this.#world.resource(Gpu);
    const bound = this.#groups.get(sampled) ?? new BoundGroup(device, this.#world.resource(FilterLayout));
    this.#groups.set(sampled, bound);
    return bound.set(0, sampled).set(1, loaded).set(2, smooth).group;
  }
}
