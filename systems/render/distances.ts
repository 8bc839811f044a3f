// The depth buffer cannot say how far off a pixel is, as sealing and oblique projection both rewrite it. But all of a camera's views
// share its eye space, so a pass through the same tree of views gives the very image of depths that the twin would have.

import type { World } from '../../engine/ecs/world.ts';
import { BoundGroup, fragmentLayout } from '../../engine/gpu/bound-group.ts';
import { deviceResource } from '../../engine/gpu/device-resource.ts';
import { Gpu } from './gpu.ts';
import { type Target, Targets } from './targets.ts';

/** For each pixel, how far along the eye's -Z its opaque mesh is, through any apertures, in the viewer's metres. Huge where none is. */
export const DISTANCES = { label: 'distances', format: 'r32float' } as const satisfies Target;

export class DistanceImage {
  /** Set it in `RenderSystems.Prepare` of each frame that needs the image. It costs each camera one more pass. */
  isWanted = false;
  /** Whether the camera that is being drawn has it. */
  isDrawn = false;
  /** Binding 0 is a `texture_2d<f32>`, for `textureLoad` at a fragment's pixel. */
  readonly layout: GPUBindGroupLayout;
  readonly #world: World;
  readonly #bound: BoundGroup;

  constructor(world: World) {
    const { device } = world.resource(Gpu);
    this.#world = world;
    this.layout = fragmentLayout(device, 'distances', [{ texture: { sampleType: 'unfilterable-float' } }]);
    this.#bound = new BoundGroup(device, this.layout);
  }

  /** One texel of 0 if it is not drawn. */
  get view(): GPUTextureView {
    const targets = this.#world.resource(Targets);
    return this.isDrawn ? targets.view(DISTANCES) : targets.blank;
  }

  get group(): GPUBindGroup {
    return this.#bound.set(0, this.view).group;
  }
}

export const Distances = deviceResource('Distances', (world) => new DistanceImage(world));
