/**
 * A pipeline is compiled for one number of samples. This keeps a copy with one sample of each that has four, so that the picture can
 * go from one number to the other in play, and whoever draws in it need not know.
 */
export class SingleSampledPipelines {
  /** Whether the picture can have one sample, and no frame wait for it. */
  isReady: boolean;
  readonly #device: GPUDevice;
  readonly #descriptors = new WeakMap<GPURenderPipeline, GPURenderPipelineDescriptor>();
  readonly #copies = new WeakMap<GPURenderPipeline, GPURenderPipeline>();
  /** Those that were made before anyone asked for copies. */
  readonly #waiting: WeakRef<GPURenderPipeline>[] = [];
  #preparing?: Promise<void>;

  constructor(device: GPUDevice, precompiles: boolean) {
    this.#device = device;
    this.isReady = !precompiles;
  }

  /** Compiles a pipeline and, once copies have been asked for, its copy. */
  async compile(descriptor: GPURenderPipelineDescriptor): Promise<GPURenderPipeline> {
    const pipeline = this.#note(await this.#device.createRenderPipelineAsync(descriptor), descriptor);
    if (this.#preparing) await this.#copy(pipeline);
    else this.#waiting.push(new WeakRef(pipeline));
    return pipeline;
  }

  /** For a renderer that does not precompile. The copy too is compiled when it is first drawn with. */
  compileNow(descriptor: GPURenderPipelineDescriptor): GPURenderPipeline {
    return this.#note(this.#device.createRenderPipeline(descriptor), descriptor);
  }

  /** Asks for copies of all that there are, and of all to come. */
  prepare(): Promise<void> {
    this.#preparing ??= Promise.all(this.#waiting.splice(0).map((pipeline) => this.#copy(pipeline.deref()))).then(() => {
      this.isReady = true;
    });
    return this.#preparing;
  }

  /** Has a pass with one sample take the copy of each pipeline that it is given. */
  adapt(pass: GPURenderPassEncoder): void {
    const setPipeline = pass.setPipeline.bind(pass);
    pass.setPipeline = (pipeline): undefined => setPipeline(this.#copyOf(pipeline));
  }

  #note(pipeline: GPURenderPipeline, descriptor: GPURenderPipelineDescriptor): GPURenderPipeline {
    if (descriptor.multisample?.count === 4) this.#descriptors.set(pipeline, descriptor);
    return pipeline;
  }

  async #copy(pipeline?: GPURenderPipeline): Promise<void> {
    const descriptor = pipeline && this.#descriptors.get(pipeline);
    if (descriptor) this.#copies.set(pipeline, await this.#device.createRenderPipelineAsync(withOneSample(descriptor)));
  }

  #copyOf(pipeline: GPURenderPipeline): GPURenderPipeline {
    const descriptor = this.#descriptors.get(pipeline);
    if (descriptor && !this.#copies.has(pipeline)) this.#copies.set(pipeline, this.#device.createRenderPipeline(withOneSample(descriptor)));
    return this.#copies.get(pipeline) ?? pipeline;
  }
}

/** A shader that cares how many samples there are has an override called `multisampled`. */
function withOneSample({ vertex, fragment, ...rest }: GPURenderPipelineDescriptor): GPURenderPipelineDescriptor {
  const told = <Stage extends GPUProgrammableStage>(stage: Stage): Stage =>
    stage.constants?.multisampled ? { ...stage, constants: { ...stage.constants, multisampled: 0 } } : stage;
  return { ...rest, vertex: told(vertex), fragment: fragment && told(fragment), multisample: { count: 1 } };
}
