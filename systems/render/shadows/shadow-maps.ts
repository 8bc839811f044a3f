import { deviceResource } from '../../../engine/gpu/device-resource.ts';
import { Gpu } from '../gpu.ts';

export const SHADOW_FORMAT: GPUTextureFormat = 'depth32float';

/** The texture grows by one point light's worth at a time. */
const GROWTH = 6;

/** One array texture, whose layers are lent to tiles. */
export class ShadowMaps {
  view!: GPUTextureView;
  /** Goes up whenever the texture is replaced, which loses all that was drawn. */
  generation = 0;
  readonly #device: GPUDevice;
  readonly #free: number[] = [];
  #lent = 0;
  #texture!: GPUTexture;
  #passes: GPURenderPassDescriptor[] = [];

  constructor(device: GPUDevice) {
    this.#device = device;
    this.#create(1, 1);
  }

  get bytes(): number {
    const { width, depthOrArrayLayers } = this.#texture;
    return width > 1 ? width * width * depthOrArrayLayers * 4 : 0;
  }

  claim(): number {
    return this.#free.pop() ?? this.#lent++;
  }

  release(layer: number): void {
    this.#free.push(layer);
  }

  /** Whether the budget has changed so that the texture is of the wrong size, or has too many layers. */
  isAtOddsWith(size: number, mostLayers: number): boolean {
    return this.#lent > 0 && (this.#texture.width !== size || this.#texture.depthOrArrayLayers > mostLayers);
  }

  /** Gives the memory back. No layer may be on loan. */
  empty(): void {
    this.#lent = this.#free.length = 0;
    this.#texture.destroy();
    this.#create(1, 1);
  }

  /** Makes the texture hold every layer that has been claimed. */
  fit(size: number, mostLayers: number): void {
    const { width, depthOrArrayLayers } = this.#texture;
    if (this.#lent === 0 || (width === size && depthOrArrayLayers >= this.#lent)) return;
    this.#texture.destroy();
    this.#create(size, Math.min(Math.ceil(this.#lent / GROWTH) * GROWTH, mostLayers));
  }

  passFor(layer: number): GPURenderPassDescriptor {
    return this.#passes[layer];
  }

  #create(size: number, layers: number): void {
    const label = 'shadows';
    const usage = GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.TEXTURE_BINDING;
    this.#texture = this.#device.createTexture({ label, size: [size, size, layers], format: SHADOW_FORMAT, usage });
    this.view = this.#texture.createView({ label, dimension: '2d-array' });
    this.#passes = Array.from({ length: layers }, (_, baseArrayLayer) => {
      const view = this.#texture.createView({ label, dimension: '2d', baseArrayLayer, arrayLayerCount: 1 });
      return {
        label,
        colorAttachments: [],
        depthStencilAttachment: { view, depthClearValue: 0, depthLoadOp: 'clear', depthStoreOp: 'store' },
      };
    });
    this.generation++;
  }
}

export const Maps = deviceResource('ShadowMaps', (world) => new ShadowMaps(world.resource(Gpu).device));
