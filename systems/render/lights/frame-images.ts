import type { World } from '../../../engine/ecs/world.ts';
import { BoundGroup, fragmentLayout } from '../../../engine/gpu/bound-group.ts';
import { deviceResource } from '../../../engine/gpu/device-resource.ts';
import { Distances } from '../distances.ts';
import { Gpu } from '../gpu.ts';
import { Maps } from '../shadows/shadow-maps.ts';

/** What earlier passes of the frame leave for lighting to read, as the last bind group of a mesh. */
export class FrameImageGroup {
  readonly layout: GPUBindGroupLayout;
  readonly #world: World;
  readonly #bound: BoundGroup;

  constructor(world: World) {
    const { device } = world.resource(Gpu);
    this.#world = world;
    this.layout = fragmentLayout(device, 'shadows and occlusion', [
      { texture: { sampleType: 'depth', viewDimension: '2d-array' } },
      { sampler: { type: 'comparison' } },
      { texture: {} },
      { texture: { sampleType: 'unfilterable-float' } },
    ]);
    const comparison = device.createSampler({ label: 'shadows', compare: 'greater-equal', minFilter: 'linear', magFilter: 'linear' });
    this.#bound = new BoundGroup(device, this.layout).set(1, comparison);
  }

  get group(): GPUBindGroup {
    return this.#bound.group;
  }

  /** For the camera that is about to be drawn. */
  gather(occlusion: GPUTextureView): void {
    this.#bound.set(0, this.#world.resource(Maps).view).set(2, occlusion).set(3, this.#world.resource(Distances).view);
  }
}

export const FrameImages = deviceResource('FrameImages', (world) => new FrameImageGroup(world));
