/** A bind group that is made again whenever something in it has been replaced. */
export class BoundGroup {
  readonly #device: GPUDevice;
  readonly #layout: GPUBindGroupLayout;
  readonly #entries: GPUBindGroupEntry[] = [];
  readonly #held: object[] = [];
  #group?: GPUBindGroup;

  constructor(device: GPUDevice, layout: GPUBindGroupLayout) {
    this.#device = device;
    this.#layout = layout;
  }

  get group(): GPUBindGroup {
    this.#group ??= this.#device.createBindGroup({ label: this.#layout.label, layout: this.#layout, entries: this.#entries });
    return this.#group;
  }

  set(binding: number, resource: GPUTextureView | GPUSampler): this {
    return this.#held[binding] === resource ? this : this.#replace(binding, resource, resource);
  }

  setBuffer(binding: number, buffer: GPUBuffer, size?: number): this {
    return this.#held[binding] === buffer ? this : this.#replace(binding, buffer, { buffer, size });
  }

  #replace(binding: number, held: object, resource: GPUBindingResource): this {
    this.#held[binding] = held;
    this.#entries[binding] = { binding, resource };
    this.#group = undefined;
    return this;
  }
}

/** A layout for fragment shaders, whose bindings are numbered in order. */
export function fragmentLayout(device: GPUDevice, label: string, kinds: readonly Partial<GPUBindGroupLayoutEntry>[]): GPUBindGroupLayout {
  const entries = kinds.map((kind, binding) => ({ binding, visibility: GPUShaderStage.FRAGMENT, ...kind }));
  return device.createBindGroupLayout({ label, entries });
}
