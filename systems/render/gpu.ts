import { resource } from '../../engine/ecs/resource.ts';
import { MirroredBuffer } from '../../engine/gpu/mirrored-buffer.ts';
import type { Surface } from './surface.ts';

export const COLOR_FORMAT: GPUTextureFormat = 'rgba16float';

/** One `View` of view.wgsl, padded to the alignment that a dynamic offset needs. */
export const VIEW_WORDS = 64;
export const VIEW_BYTES = VIEW_WORDS * 4;

/** The device, what it can do, and the buffers that every pipeline finds in bind group 0. */
export class RenderDevice {
  readonly device: GPUDevice;
  readonly surface: Surface;
  readonly samples: 1 | 4;
  readonly hasClipDistances: boolean;
  readonly hasFloatDepth: boolean;
  readonly depthFormat: GPUTextureFormat;
  readonly sceneLayout: GPUBindGroupLayout;

  readonly views: MirroredBuffer;
  readonly lights: MirroredBuffer;
  readonly instances: MirroredBuffer;
  /** For each view in turn, the instances that survived its culling. */
  readonly survivors: MirroredBuffer;
  readonly masks: MirroredBuffer;
  /** In the order of their bindings. */
  readonly #buffers: readonly MirroredBuffer[];
  #bound: readonly GPUBuffer[] = [];
  #sceneGroup!: GPUBindGroup;

  constructor(device: GPUDevice, surface: Surface, samples: 1 | 4) {
    this.device = device;
    this.surface = surface;
    this.samples = samples;
    this.hasClipDistances = device.features.has('clip-distances');
    this.hasFloatDepth = device.features.has('depth32float-stencil8');
    this.depthFormat = this.hasFloatDepth ? 'depth32float-stencil8' : 'depth24plus-stencil8';

    this.views = new MirroredBuffer(device, 'views', GPUBufferUsage.UNIFORM);
    this.lights = new MirroredBuffer(device, 'lights', GPUBufferUsage.STORAGE);
    this.instances = new MirroredBuffer(device, 'instances', GPUBufferUsage.STORAGE);
    this.survivors = new MirroredBuffer(device, 'visible instances', GPUBufferUsage.STORAGE);
    this.masks = new MirroredBuffer(device, 'aperture masks', GPUBufferUsage.STORAGE);
    this.#buffers = [this.views, this.lights, this.instances, this.survivors, this.masks];

    const visibility = GPUShaderStage.VERTEX | GPUShaderStage.FRAGMENT;
    const entries = this.#buffers.map((buffer, binding): GPUBindGroupLayoutEntry => {
      return { binding, visibility, buffer: buffer === this.views ? { hasDynamicOffset: true } : { type: 'read-only-storage' } };
    });
    this.sceneLayout = device.createBindGroupLayout({ label: 'scene', entries });
  }

  /** Ask after the frame's uploads, any of which may have replaced a buffer. */
  sceneGroup(): GPUBindGroup {
    if (this.#buffers.every(({ buffer }, binding) => buffer === this.#bound[binding])) return this.#sceneGroup;
    this.#bound = this.#buffers.map(({ buffer }) => buffer);
    const entries = this.#bound.map((buffer, binding): GPUBindGroupEntry => {
      return { binding, resource: { buffer, size: buffer === this.views.buffer ? VIEW_BYTES : undefined } };
    });
    this.#sceneGroup = this.device.createBindGroup({ label: 'scene', layout: this.sceneLayout, entries });
    return this.#sceneGroup;
  }

  destroy(): void {
    for (const buffer of this.#buffers) buffer.destroy();
  }
}

export const Gpu = resource<RenderDevice>('Gpu');
