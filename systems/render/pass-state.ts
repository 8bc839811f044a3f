import type { PixelRectangle } from '../portals/planned-view.ts';
import { VIEW_BYTES } from './gpu.ts';

/** A render pass, and what is set on it. Calls into WebGPU are most of what a view costs the CPU, so none is made that changes nothing. */
export class PassState {
  pass!: GPURenderPassEncoder;
  readonly #offset = new Uint32Array(1);
  readonly #groups: (GPUBindGroup | undefined)[] = [undefined, undefined, undefined, undefined];
  #scene!: GPUBindGroup;
  #view = -1;
  #scissor?: PixelRectangle;
  #stencil = 0;
  #pipeline?: GPURenderPipeline;
  #vertices?: GPUBuffer;
  #indices?: GPUBuffer;

  begin(pass: GPURenderPassEncoder, scene: GPUBindGroup): void {
    this.pass = pass;
    this.#scene = scene;
    this.#view = -1;
    this.#scissor = undefined;
    this.#stencil = 0;
    this.forget();
  }

  /** For when something else may have used the pass. It leaves the view, the scissor and the stencil alone. */
  forget(): void {
    this.#groups.fill(undefined);
    this.#pipeline = this.#vertices = this.#indices = undefined;
  }

  /** By its place among the frame's view uniforms. */
  setView(index: number): void {
    if (index === this.#view) return;
    this.#view = index;
    this.#offset[0] = index * VIEW_BYTES;
    this.pass.setBindGroup(0, this.#scene, this.#offset, 0, 1);
  }

  setScissor(scissor: PixelRectangle): void {
    const { x, y, width, height } = scissor;
    const former = this.#scissor;
    const isSame = former?.x === x && former.y === y && former.width === width && former.height === height;
    if (!isSame) this.pass.setScissorRect(x, y, width, height);
    this.#scissor = scissor;
  }

  setStencil(reference: number): void {
    if (reference !== this.#stencil) this.pass.setStencilReference(reference);
    this.#stencil = reference;
  }

  setPipeline(pipeline: GPURenderPipeline): void {
    if (pipeline !== this.#pipeline) this.pass.setPipeline(pipeline);
    this.#pipeline = pipeline;
  }

  setGroup(index: number, group: GPUBindGroup): void {
    if (group !== this.#groups[index]) this.pass.setBindGroup(index, group);
    this.#groups[index] = group;
  }

  setBuffers(vertices: GPUBuffer, indices: GPUBuffer): void {
    if (vertices !== this.#vertices) this.pass.setVertexBuffer(0, vertices);
    if (indices !== this.#indices) this.pass.setIndexBuffer(indices, 'uint32');
    this.#vertices = vertices;
    this.#indices = indices;
  }
}
