import { COLOR_FORMAT, type RenderDevice } from './gpu.ts';

/** How a pipeline of the scene pass treats the targets. Each draws only where the stencil equals the reference. */
export interface TargetUse {
  readonly color: 'keep' | 'replace' | 'blend';
  readonly depthTest: GPUCompareFunction;
  readonly writesDepth: boolean;
  readonly stencil?: GPUStencilOperation;
}

export const OPAQUE: TargetUse = { color: 'replace', depthTest: 'greater-equal', writesDepth: true };
export const BLENDED: TargetUse = { color: 'blend', depthTest: 'greater-equal', writesDepth: false };

export interface Stages {
  readonly label: string;
  readonly vertex: GPUVertexState;
  readonly fragment: Omit<GPUFragmentState, 'targets'>;
  readonly primitive?: GPUPrimitiveState;
  /** Those from group 1 on. */
  readonly bindGroupLayouts?: readonly GPUBindGroupLayout[];
}

const OVER: GPUBlendComponent = { srcFactor: 'one', dstFactor: 'one-minus-src-alpha' };

export function createScenePipeline(gpu: RenderDevice, stages: Stages, use: TargetUse): Promise<GPURenderPipeline> {
  const { label, vertex, fragment, primitive, bindGroupLayouts = [] } = stages;
  const stencil: GPUStencilFaceState = { compare: 'equal', passOp: use.stencil ?? 'keep' };
  const target: GPUColorTargetState = {
    format: COLOR_FORMAT,
    writeMask: use.color === 'keep' ? 0 : GPUColorWrite.ALL,
    blend: use.color === 'blend' ? { color: OVER, alpha: OVER } : undefined,
  };
  return gpu.device.createRenderPipelineAsync({
    label,
    layout: gpu.device.createPipelineLayout({ label, bindGroupLayouts: [gpu.sceneLayout, ...bindGroupLayouts] }),
    vertex,
    fragment: { ...fragment, targets: [target] },
    primitive,
    multisample: { count: gpu.samples },
    depthStencil: {
      format: gpu.depthFormat,
      depthCompare: use.depthTest,
      depthWriteEnabled: use.writesDepth,
      stencilFront: stencil,
      stencilBack: stencil,
    },
  });
}

export async function allCompiled<Name extends string>(
  pending: Record<Name, Promise<GPURenderPipeline>>,
): Promise<Record<Name, GPURenderPipeline>> {
  return Object.fromEntries(await Promise.all(Object.entries(pending).map(async ([name, pipeline]) => [name, await pipeline])));
}
