import { resource } from '../../engine/ecs/resource.ts';
import { COLOR_FORMAT, Gpu, type RenderDevice } from './gpu.ts';

/** A stencil byte beside float depth is padded to four on most hardware. */
const BYTES_PER_SAMPLE: Partial<Record<GPUTextureFormat, number>> = {
  rgba16float: 8,
  'depth24plus-stencil8': 4,
  'depth32float-stencil8': 8,
};

/** The one colour target and one depth target that all views share. Only the size of the screen decides theirs. */
export class RenderTargets {
  bytes = 0;
  scenePass!: GPURenderPassDescriptor;
  /** The finished HDR picture, for tone mapping to read. */
  pictureGroup!: GPUBindGroup;
  readonly pictureLayout: GPUBindGroupLayout;
  readonly #gpu: RenderDevice;
  #textures: GPUTexture[] = [];

  constructor(gpu: RenderDevice) {
    this.#gpu = gpu;
    const entries = [{ binding: 0, visibility: GPUShaderStage.FRAGMENT, texture: {} }];
    this.pictureLayout = gpu.device.createBindGroupLayout({ label: 'picture', entries });
  }

  resize(width: number, height: number): void {
    if (this.#textures[0]?.width === width && this.#textures[0].height === height) return;
    this.destroy();
    const { device, samples, depthFormat } = this.#gpu;
    const create = (label: string, format: GPUTextureFormat, sampleCount: number, usage = 0): GPUTextureView => {
      const size = [width, height];
      const texture = device.createTexture({ label, size, format, sampleCount, usage: usage | GPUTextureUsage.RENDER_ATTACHMENT });
      this.#textures.push(texture);
      this.bytes += width * height * sampleCount * (BYTES_PER_SAMPLE[format] as number);
      return texture.createView({ label });
    };
    const picture = create('picture', COLOR_FORMAT, 1, GPUTextureUsage.TEXTURE_BINDING);
    const color: GPURenderPassColorAttachment =
      samples === 1
        ? { view: picture, loadOp: 'clear', storeOp: 'store' }
        : { view: create('picture samples', COLOR_FORMAT, samples), resolveTarget: picture, loadOp: 'clear', storeOp: 'discard' };
    const depthStencilAttachment: GPURenderPassDepthStencilAttachment = {
      view: create('depth and stencil', depthFormat, samples),
      depthClearValue: 0,
      depthLoadOp: 'clear',
      depthStoreOp: 'discard',
      stencilLoadOp: 'clear',
      stencilStoreOp: 'discard',
    };
    this.scenePass = { label: 'scene', colorAttachments: [color], depthStencilAttachment };
    const entries = [{ binding: 0, resource: picture }];
    this.pictureGroup = device.createBindGroup({ label: 'picture', layout: this.pictureLayout, entries });
  }

  destroy(): void {
    for (const texture of this.#textures.splice(0)) texture.destroy();
    this.bytes = 0;
  }
}

export const Targets = resource('Targets', (world) => new RenderTargets(world.resource(Gpu)));
