import { deviceResource } from '../../engine/gpu/device-resource.ts';
import { COLOR_FORMAT, Gpu, type RenderDevice } from './gpu.ts';

/** A stencil byte beside float depth is padded to four on most hardware. */
const BYTES_PER_SAMPLE: Partial<Record<GPUTextureFormat, number>> = {
  r8unorm: 1,
  r32float: 4,
  rgba16float: 8,
  'depth24plus-stencil8': 4,
  'depth32float-stencil8': 8,
};

/** Describes an image whose size follows the screen's. */
export interface Target {
  readonly label: string;
  readonly format: GPUTextureFormat | 'depth';
  /** Whether it has as many samples as the picture is drawn with. Such a one cannot be read. */
  readonly isMultisampled?: boolean;
  /** How many times the screen's sides are halved. */
  readonly halvings?: number;
}

export const PICTURE: Target = { label: 'picture', format: COLOR_FORMAT };
const SAMPLES: Target = { label: 'picture samples', format: COLOR_FORMAT, isMultisampled: true };
const DEPTH: Target = { label: 'depth and stencil', format: 'depth', isMultisampled: true };
const PLAIN_DEPTH: Target = { label: 'plain depth and stencil', format: 'depth' };

/** The images that all views share. Each is made when first wanted, and only the screen decides its size. */
export class RenderTargets {
  bytes = 0;
  width = 0;
  height = 0;
  /** Those of the picture. */
  samples = 1;
  /** One black texel, to bind where an image is not in use. */
  readonly blank: GPUTextureView;
  readonly #gpu: RenderDevice;
  readonly #clearValue = [0, 0, 0, 1];
  readonly #textures: GPUTexture[] = [];
  readonly #views = new Map<Target, GPUTextureView>();
  readonly #passes = new Map<Target, GPURenderPassDescriptor>();

  constructor(gpu: RenderDevice) {
    this.#gpu = gpu;
    const blank = gpu.device.createTexture({ label: 'blank', size: [1, 1], format: 'r8unorm', usage: GPUTextureUsage.TEXTURE_BINDING });
    this.blank = blank.createView({ label: 'blank' });
  }

  resize(width: number, height: number, samples: number): void {
    if (this.width === width && this.height === height && this.samples === samples) return;
    this.#empty();
    this.width = width;
    this.height = height;
    this.samples = samples;
  }

  view(target: Target): GPUTextureView {
    if (!this.#views.has(target)) this.#views.set(target, this.#create(target));
    return this.#views.get(target) as GPUTextureView;
  }

  /** For drawing a camera's views into the target, with depth and stencil. It starts black, or with that colour. */
  scenePass(target: Target, color?: Float32Array): GPURenderPassDescriptor {
    for (let lane = 0; lane < 3; lane++) this.#clearValue[lane] = color ? color[lane] : 0;
    if (!this.#passes.has(target)) this.#passes.set(target, this.#describeScenePass(target));
    return this.#passes.get(target) as GPURenderPassDescriptor;
  }

  #describeScenePass(target: Target): GPURenderPassDescriptor {
    const isMultisampled = target === PICTURE && this.samples > 1;
    const color: GPURenderPassColorAttachment = isMultisampled
      ? { view: this.view(SAMPLES), resolveTarget: this.view(target), loadOp: 'clear', storeOp: 'discard' }
      : { view: this.view(target), loadOp: 'clear', storeOp: 'store' };
    const depthStencilAttachment: GPURenderPassDepthStencilAttachment = {
      view: this.view(isMultisampled ? DEPTH : PLAIN_DEPTH),
      depthClearValue: 0,
      depthLoadOp: 'clear',
      depthStoreOp: 'discard',
      stencilLoadOp: 'clear',
      stencilStoreOp: 'discard',
    };
    return { label: target.label, colorAttachments: [{ ...color, clearValue: this.#clearValue }], depthStencilAttachment };
  }

  #create({ label, format: wanted, isMultisampled, halvings = 0 }: Target): GPUTextureView {
    const { device, depthFormat } = this.#gpu;
    const format = wanted === 'depth' ? depthFormat : wanted;
    const size = [this.width, this.height].map((side) => Math.ceil(side / 2 ** halvings));
    const sampleCount = isMultisampled ? this.samples : 1;
    const usage = GPUTextureUsage.RENDER_ATTACHMENT | (isMultisampled || wanted === 'depth' ? 0 : GPUTextureUsage.TEXTURE_BINDING);
    const texture = device.createTexture({ label, size, format, sampleCount, usage });
    this.#textures.push(texture);
    this.bytes += size[0] * size[1] * sampleCount * (BYTES_PER_SAMPLE[format] as number);
    return texture.createView({ label });
  }

  #empty(): void {
    for (const texture of this.#textures.splice(0)) texture.destroy();
    this.#views.clear();
    this.#passes.clear();
    this.bytes = 0;
  }
}

export const Targets = deviceResource('Targets', (world) => new RenderTargets(world.resource(Gpu)));
