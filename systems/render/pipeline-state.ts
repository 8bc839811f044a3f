import { DISTANCES } from './distances.ts';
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

/** What a pass through a camera's views draws. Distances have one sample. */
export type Output = 'picture' | 'distances';

export const OVER: GPUBlendComponent = { srcFactor: 'one', dstFactor: 'one-minus-src-alpha' };

export function describeScenePipeline(
  gpu: RenderDevice,
  stages: Stages,
  use: TargetUse,
  output: Output = 'picture',
): GPURenderPipelineDescriptor {
  const { label, vertex, fragment, primitive, bindGroupLayouts = [] } = stages;
  const stencil: GPUStencilFaceState = { compare: 'equal', passOp: use.stencil ?? 'keep' };
  const target: GPUColorTargetState = {
    format: output === 'picture' ? COLOR_FORMAT : DISTANCES.format,
    writeMask: use.color === 'keep' ? 0 : GPUColorWrite.ALL,
    blend: use.color === 'blend' ? { color: OVER, alpha: OVER } : undefined,
  };
  return {
    label,
    layout: gpu.device.createPipelineLayout({ label, bindGroupLayouts: [gpu.sceneLayout, ...bindGroupLayouts] }),
    vertex,
    fragment: { ...fragment, targets: [target] },
    primitive,
    multisample: { count: output === 'picture' ? gpu.samples : 1 },
    depthStencil: {
      format: gpu.depthFormat,
      depthCompare: use.depthTest,
      depthWriteEnabled: use.writesDepth,
      stencilFront: stencil,
      stencilBack: stencil,
    },
  };
}

export function createScenePipeline(gpu: RenderDevice, stages: Stages, use: TargetUse): Promise<GPURenderPipeline> {
  return gpu.singleSampled.compile(describeScenePipeline(gpu, stages, use));
}

/** Compiles them all now or, if the renderer does not precompile, each when it is first read. */
export async function createPipelineSet<Name extends string>(
  { singleSampled, precompiles }: RenderDevice,
  descriptors: Record<Name, GPURenderPipelineDescriptor>,
): Promise<Readonly<Record<Name, GPURenderPipeline>>> {
  const entries = Object.entries<GPURenderPipelineDescriptor>(descriptors);
  const pending = precompiles ? entries.map(([name, descriptor]) => [name, singleSampled.compile(descriptor)]) : [];
  const set = await allCompiled<Name, GPURenderPipeline>(Object.fromEntries(pending));
  for (const [name, descriptor] of precompiles ? [] : entries) {
    const get = (): unknown => Object.defineProperty(set, name, { value: singleSampled.compileNow(descriptor) })[name as Name];
    Object.defineProperty(set, name, { get, configurable: true });
  }
  return set;
}

export async function allCompiled<Name extends string, Compiled>(
  pending: Record<Name, Promise<Compiled>>,
): Promise<Record<Name, Compiled>> {
  return Object.fromEntries(await Promise.all(Object.entries(pending).map(async ([name, pipeline]) => [name, await pipeline])));
}
