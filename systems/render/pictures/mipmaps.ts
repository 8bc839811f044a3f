import { resource } from '../../../engine/ecs/resource.ts';
import coverScreenCode from '../shaders/cover-screen.wgsl';
import halveCode from './halve.wgsl';

/** The formats in which a picture may arrive with only its largest level. */
const FORMATS: readonly GPUTextureFormat[] = ['rgba8unorm', 'rgba8unorm-srgb', 'rgba16float'];

export class MipmapMaker {
  readonly #device: GPUDevice;
  readonly #pipelines: readonly GPURenderPipeline[];
  readonly #sampler: GPUSampler;

  static async create(device: GPUDevice): Promise<MipmapMaker> {
    const label = 'mipmaps';
    const module = device.createShaderModule({ label, code: coverScreenCode + halveCode });
    const compile = (format: GPUTextureFormat): Promise<GPURenderPipeline> =>
      device.createRenderPipelineAsync({ label, layout: 'auto', vertex: { module }, fragment: { module, targets: [{ format }] } });
    return new MipmapMaker(device, await Promise.all(FORMATS.map(compile)));
  }

  private constructor(device: GPUDevice, pipelines: readonly GPURenderPipeline[]) {
    this.#device = device;
    this.#pipelines = pipelines;
    this.#sampler = device.createSampler({ label: 'mipmaps', minFilter: 'linear', magFilter: 'linear' });
  }

  /** Fills every level but the first. */
  fill(texture: GPUTexture): void {
    const label = 'mipmaps';
    const pipeline = this.#pipelines[FORMATS.indexOf(texture.format)];
    const levelOf = (baseMipLevel: number): GPUTextureView => texture.createView({ label, baseMipLevel, mipLevelCount: 1 });
    const encoder = this.#device.createCommandEncoder({ label });
    for (let level = 1; level < texture.mipLevelCount; level++) {
      const entries = [levelOf(level - 1), this.#sampler].map((resource, binding) => ({ binding, resource }));
      const pass = encoder.beginRenderPass({ label, colorAttachments: [{ view: levelOf(level), loadOp: 'clear', storeOp: 'store' }] });
      pass.setPipeline(pipeline);
      pass.setBindGroup(0, this.#device.createBindGroup({ label, layout: pipeline.getBindGroupLayout(0), entries }));
      pass.draw(3);
      pass.end();
    }
    this.#device.queue.submit([encoder.finish()]);
  }
}

export const Mipmaps = resource<MipmapMaker>('Mipmaps');
