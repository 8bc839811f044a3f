type Allocation = GPUBuffer | GPUTexture;

export interface Totals {
  gpuBytes: number;
  gpuHandles: number;
}

/** Counts the buffers and textures that are made through it, so that none goes unreported or outlives its App. */
export class Ledger {
  /** The device, for everything but configuring a canvas. */
  readonly device: GPUDevice;
  readonly #totals: Totals;
  readonly #live = new Set<Allocation>();

  constructor(device: GPUDevice, totals: Totals) {
    this.#totals = totals;
    const members: Record<PropertyKey, unknown> = {
      createBuffer: (descriptor: GPUBufferDescriptor) => this.#enter(device.createBuffer(descriptor), descriptor.size),
      createTexture: (descriptor: GPUTextureDescriptor) => {
        const texture = device.createTexture(descriptor);
        return this.#enter(texture, bytesOf(texture));
      },
    };
    // The browser's methods must be called on the device itself.
    const borrow = (member: unknown): unknown => (typeof member === 'function' ? member.bind(device) : member);
    this.device = new Proxy(device, { get: (_, key) => (members[key] ??= borrow(device[key as keyof GPUDevice])) });
  }

  destroyAll(): void {
    for (const allocation of this.#live) allocation.destroy();
  }

  #enter<Made extends Allocation>(allocation: Made, bytes: number): Made {
    const destroy = allocation.destroy.bind(allocation);
    this.#live.add(allocation);
    this.#count(1, bytes);
    allocation.destroy = (): undefined => {
      if (this.#live.delete(allocation)) this.#count(-1, -bytes);
      destroy();
    };
    return allocation;
  }

  #count(handles: number, bytes: number): void {
    this.#totals.gpuHandles += handles;
    this.#totals.gpuBytes += bytes;
  }
}

/** As if tightly packed. A driver may pad it. */
function bytesOf({ format, width, height, depthOrArrayLayers, mipLevelCount, sampleCount }: GPUTexture): number {
  const block = /^(bc|etc|astc)/.test(format) ? 4 : 1;
  let blocks = 0;
  for (let level = 0; level < mipLevelCount; level++)
    blocks += Math.ceil((width >> level || 1) / block) * Math.ceil((height >> level || 1) / block);
  return blocks * depthOrArrayLayers * sampleCount * (block > 1 ? blockBytes(format) : texelBytes(format));
}

function blockBytes(format: GPUTextureFormat): number {
  return /^(bc[14]-|etc2-rgb8)/.test(format) ? 8 : 16;
}

/** The name of a format spells out its bits: so many for each of `rgba`, or for its depth and its stencil. */
function texelBytes(format: GPUTextureFormat): number {
  const parts = [...format.matchAll(/(?:depth|stencil|([rgba]+))(\d+)/g)];
  return parts.reduce((bits, [, lanes, size]) => bits + Number(size) * (lanes?.length ?? 1), 0) / 8;
}
