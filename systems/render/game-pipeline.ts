import { TransomError } from '../../engine/error.ts';
import type { RenderDevice } from './gpu.ts';
import { BLENDED, createScenePipeline, OPAQUE } from './pipeline-state.ts';
import viewCode from './shaders/view.wgsl';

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
  const { label, code, transparent, buffers = [], bindGroupLayouts, primitive } = options;
  const module = await compile(gpu.device, label, code);
  const stages = { label, vertex: { module, buffers: [...buffers] }, fragment: { module }, bindGroupLayouts, primitive };
  return createScenePipeline(gpu, stages, transparent ? BLENDED : OPAQUE).catch((cause: Error): never => {
    const fix = 'Give the code one vertex and one fragment entry point, and describe every buffer and binding that they use.';
    throw new TransomError({ code: 'bad-pipeline', message: `${label}: ${cause.message.trim()}`, fix }, { cause });
  });
}

async function compile(device: GPUDevice, label: string, code: string): Promise<GPUShaderModule> {
  // The scope keeps the device from reporting the error too. The game's code comes first, so its line numbers are its own.
  device.pushErrorScope('validation');
  const module = device.createShaderModule({ label, code: `${code}\n${viewCode}` });
  const [{ messages }] = await Promise.all([module.getCompilationInfo(), device.popErrorScope()]);
  const error = messages.find(({ type }) => type === 'error');
  if (!error) return module;
  throw new TransomError({ code: 'bad-shader', message: `${label}, line ${error.lineNum}: ${error.message}.`, fix: 'Correct the WGSL.' });
}
