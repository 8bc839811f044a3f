import { deviceResource } from '../../../engine/gpu/device-resource.ts';
import { filledBuffer } from '../../../engine/gpu/filled-buffer.ts';
import { clamp } from '../../../engine/math/vector.ts';
import { COLOR_FORMAT, type RenderDevice } from '../gpu.ts';
import convolveCode from './convolve.wgsl';
import panoramaCode from './panorama.wgsl';

/** Sides of a face, in texels. The last level is one workgroup of convolve.wgsl. */
const SIDE = { least: 64, most: 256, last: 8 };
/** Each level has a quarter of the texels of the one before, and so can afford more samples for its wider lobe. */
const SAMPLES = { forEachLevel: 32, matt: 512 };

/** Turns a panorama into the cube that lights a room. */
export class EnvironmentMaker {
  /** Wraps a panorama round, and clamps it at the poles. */
  readonly sampler: GPUSampler;
  readonly #device: GPUDevice;
  readonly #descriptor: GPUComputePipelineDescriptor;
  #pipeline?: GPUComputePipeline;

  static async create({ device, precompiles }: RenderDevice): Promise<EnvironmentMaker> {
    const maker = new EnvironmentMaker(device);
    if (precompiles) maker.#pipeline = await device.createComputePipelineAsync(maker.#descriptor);
    return maker;
  }

  private constructor(device: GPUDevice) {
    const label = 'environment';
    this.#device = device;
    this.#descriptor = {
      label,
      layout: 'auto',
      compute: { module: device.createShaderModule({ label, code: panoramaCode + convolveCode }) },
    };
    const filter = 'linear';
    this.sampler = device.createSampler({
      label: 'sky',
      addressModeU: 'repeat',
      minFilter: filter,
      magFilter: filter,
      mipmapFilter: filter,
    });
  }

  /** Its levels go from a mirror to a roughness of 1, and one more has the light on a matt surface. `width` is the panorama's. */
  make(panorama: GPUTextureView, width: number): GPUTexture {
    const label = 'environment';
    const side = clamp(2 ** Math.floor(Math.log2(width / 4)), SIDE.least, SIDE.most);
    const mipLevelCount = Math.log2(side / SIDE.last) + 1;
    const usage = GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.STORAGE_BINDING;
    const cube = this.#device.createTexture({ label, size: [side, side, 6], format: COLOR_FORMAT, mipLevelCount, usage });
    for (let level = 0; level < mipLevelCount; level++) this.#fill(cube, level, panorama);
    return cube;
  }

  #fill(cube: GPUTexture, level: number, panorama: GPUTextureView): void {
    const label = 'environment';
    this.#pipeline ??= this.#device.createComputePipeline(this.#descriptor);
    const roughness = level / (cube.mipLevelCount - 2);
    const samples = roughness > 1 ? SAMPLES.matt : Math.max(level * SAMPLES.forEachLevel, 1);
    const buffer = filledBuffer(this.#device, label, GPUBufferUsage.UNIFORM, Float32Array.of(roughness, samples));
    const faces = cube.createView({ label, dimension: '2d-array', baseMipLevel: level, mipLevelCount: 1 });
    const entries = [panorama, this.sampler, faces, { buffer }].map((resource, binding) => ({ binding, resource }));
    const groups = (cube.width >> level) / SIDE.last;
    const encoder = this.#device.createCommandEncoder({ label });
    const pass = encoder.beginComputePass({ label });
    pass.setPipeline(this.#pipeline);
    pass.setBindGroup(0, this.#device.createBindGroup({ label, layout: this.#pipeline.getBindGroupLayout(0), entries }));
    pass.dispatchWorkgroups(groups, groups, 6);
    pass.end();
    this.#device.queue.submit([encoder.finish()]);
    buffer.destroy();
  }
}

export const Environments = deviceResource<EnvironmentMaker>('Environments');
