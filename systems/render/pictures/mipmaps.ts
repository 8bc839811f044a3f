import { deviceResource } from '../../../engine/gpu/device-resource.ts';
import type { RenderDevice } from '../gpu.ts';
import { createPipelineSet } from '../pipeline-state.ts';
import coverScreenCode from '../shaders/cover-screen.wgsl';
import halveCode from './halve.wgsl';

/** The formats in which a picture may arrive with only its largest level. */
const FORMATS: readonly GPUTextureFormat[] = ['rgba8unorm', 'rgba8unorm-srgb', 'rgba16float'];

export class MipmapMaker {
  readonly #device: GPUDevice;
  readonly #pipelines: Readonly<Record<string, GPURenderPipeline>>;
  readonly #sampler: GPUSampler;

  static async create(gpu: RenderDevice): Promise<MipmapMaker> {
    const label = 'mipmaps';
    const module = gpu.device.createShaderModule({ label, code: coverScreenCode + halveCode });
    const descriptors = FORMATS.map((format) => [
      format,
      { label, layout: 'auto', vertex: { module }, fragment: { module, targets: [{ format }] } },
    ]);
    return new MipmapMaker(gpu, await createPipelineSet(gpu, Object.fromEntries(descriptors)));
  }

  private constructor({ device, smooth }: RenderDevice, pipelines: Readonly<Record<string, GPURenderPipeline>>) {
    this.#device = device;
    this.#pipelines = pipelines;
    this.#sampler = smooth;
  }

  /** Fills every level but the first. */
  fill(texture: GPUTexture): void {
    const label = 'mipmaps';
    const pipeline = this.#pipelines[texture.format];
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

export const Mipmaps = deviceResource<MipmapMaker>('Mipmaps');
