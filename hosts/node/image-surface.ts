import { TransomError } from '../../engine/error.ts';
import { requireDrawableSize } from '../../engine/gpu/drawable-size.ts';
import type { Surface } from '../../systems/render/surface.ts';
import { napUntil } from './nap-until.ts';

/** In pixels. */
export interface ImageSize {
  readonly width: number;
  readonly height: number;
}

/** A picture read back from an `ImageSurface`. */
export interface RgbaImage extends ImageSize {
  /** sRGB, four bytes a pixel, row by row from the top left. */
  readonly data: Uint8Array;
}

const BYTES_PER_PIXEL = 4;
/** WebGPU copies rows out of a texture only at multiples of this many bytes. */
const ROW_ALIGNMENT = 256;

/** Somewhere to draw when there is no canvas. */
export class ImageSurface implements Surface {
  readonly format: GPUTextureFormat = 'rgba8unorm';
  readonly #device: GPUDevice;
  readonly #size: () => ImageSize;
  #texture: GPUTexture | undefined;

  /** A function is asked each frame, so `() => world.resource(Screen)` follows the App's screen. */
  constructor(device: GPUDevice, size: ImageSize | (() => ImageSize)) {
    this.#device = device;
    this.#size = typeof size === 'function' ? size : (): ImageSize => size;
  }

  getCurrentTexture(): GPUTexture {
    const { width, height } = this.#size();
    if (this.#texture?.width === width && this.#texture.height === height) return this.#texture;
    requireDrawableSize(this.#device, { width, height });
    this.#texture?.destroy();
    const usage = GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.COPY_SRC;
    this.#texture = this.#device.createTexture({ label: 'image surface', size: [width, height], format: this.format, usage });
    return this.#texture;
  }

  /** Waits for the GPU, and gives what was last drawn. */
  async read(): Promise<RgbaImage> {
    const texture = this.#texture;
    if (!texture) throw new TransomError({ code: 'nothing-drawn', message: 'Nothing has been drawn yet.', fix: 'Call app.update first.' });
    const { width, height } = texture;
    const rowBytes = width * BYTES_PER_PIXEL;
    const bytesPerRow = Math.ceil(rowBytes / ROW_ALIGNMENT) * ROW_ALIGNMENT;
    const usage = GPUBufferUsage.COPY_DST | GPUBufferUsage.MAP_READ;
    const buffer = this.#device.createBuffer({ label: 'image readback', size: bytesPerRow * height, usage });
    try {
      const encoder = this.#device.createCommandEncoder({ label: 'image readback' });
      encoder.copyTextureToBuffer({ texture }, { buffer, bytesPerRow }, [width, height]);
      this.#device.queue.submit([encoder.finish()]);
      await napUntil(buffer.mapAsync(GPUMapMode.READ));
      const padded = buffer.getMappedRange();
      const data = new Uint8Array(rowBytes * height);
      for (let row = 0; row < height; row++) data.set(new Uint8Array(padded, row * bytesPerRow, rowBytes), row * rowBytes);
      return { width, height, data };
    } finally {
      buffer.destroy();
    }
  }

  /** Frees the texture. Drawing again makes a new one. */
  destroy(): void {
    this.#texture?.destroy();
    this.#texture = undefined;
  }
}
