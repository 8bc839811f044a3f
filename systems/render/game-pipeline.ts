import { TransomError } from '../../engine/error.ts';
import { compileShader } from './compile-shader.ts';
import type { RenderDevice } from './gpu.ts';
import { BLENDED, createScenePipeline, OPAQUE } from './pipeline-state.ts';
import viewCode from './shaders/view.wgsl';

/** For `Drawing.createPipeline`, which supplies the targets, the stencil and the number of samples. */
export interface PipelineOptions {
  readonly label: string;
  /** WGSL with one vertex and one fragment entry point. It may call `toEyeSpace`, `toClipSpace`, `heightAboveExit` and `fogged`. */
  readonly code: string;
  /** For `DrawTransparent`: blends premultiplied colour, and writes no depth. */
  readonly transparent?: boolean;
  readonly buffers?: readonly GPUVertexBufferLayout[];
  /** For groups 1 and up. */
  readonly bindGroupLayouts?: readonly GPUBindGroupLayout[];
  readonly primitive?: GPUPrimitiveState;
}

export async function createGamePipeline(gpu: RenderDevice, options: PipelineOptions): Promise<GPURenderPipeline> {
  const { label, transparent, buffers = [], bindGroupLayouts, primitive } = options;
  const module = await compileShader(gpu.device, options, viewCode);
  const stages = { label, vertex: { module, buffers: [...buffers] }, fragment: { module }, bindGroupLayouts, primitive };
  return createScenePipeline(gpu, stages, transparent ? BLENDED : OPAQUE).catch((cause: Error): never => {
    const fix = 'Give the code one vertex and one fragment entry point, and describe every buffer and binding that they use.';
    throw new TransomError({ code: 'bad-pipeline', message: `${label}: ${cause.message.trim()}`, fix }, { cause });
  });
}
