import { resource } from '../../engine/ecs/resource.ts';
import type { RenderDevice } from './gpu.ts';
import { allCompiled, createScenePipeline, type TargetUse } from './pipeline-state.ts';
import apertureCode from './shaders/aperture.wgsl';
import toneMapCode from './shaders/tone-map.wgsl';
import viewCode from './shaders/view.wgsl';

type AperturePipeline = 'mark' | 'clear' | 'seal' | 'sealVeiled' | 'flat' | 'shield' | 'unshield';
type Pending<Name extends string> = Record<Name, Promise<GPURenderPipeline>>;

export type PipelineSet = Readonly<Record<AperturePipeline | 'toneMap', GPURenderPipeline>>;

/** The pipelines for all but meshes. They are all compiled before the first frame. */
export const Pipelines = resource<PipelineSet>('Pipelines');

export function createPipelines(gpu: RenderDevice, pictureLayout: GPUBindGroupLayout): Promise<PipelineSet> {
  return allCompiled({ ...aperturePipelines(gpu), toneMap: toneMapPipeline(gpu, pictureLayout) });
}

/** The stencil holds the depth of the view that owns each sample. */
function aperturePipelines(gpu: RenderDevice): Pending<AperturePipeline> {
  const module = gpu.device.createShaderModule({ label: 'aperture', code: viewCode + apertureCode });
  const create = (label: string, vertex: string, fragment: string, use: TargetUse): Promise<GPURenderPipeline> =>
    createScenePipeline(gpu, { label, vertex: { module, entryPoint: vertex }, fragment: { module, entryPoint: fragment } }, use);
  const seal = { depthTest: 'always', writesDepth: true, stencil: 'decrement-clamp' } as const;
  // Equal passes, so an aperture seen edge on, whose depth may round to the background's, still takes its samples.
  const tested = { depthTest: 'greater-equal' } as const;
  const stencilOnly = { color: 'keep', depthTest: 'always', writesDepth: false } as const;
  return {
    shield: create('shield aperture', 'atAperture', 'drawNothing', { ...stencilOnly, stencil: 'increment-clamp' }),
    unshield: create('unshield aperture', 'atAperture', 'drawNothing', { ...stencilOnly, stencil: 'decrement-clamp' }),
    mark: create('mark aperture', 'atAperture', 'drawNothing', {
      ...tested,
      color: 'keep',
      writesDepth: false,
      stencil: 'increment-clamp',
    }),
    clear: create('clear view', 'atInfinity', 'drawBackground', { color: 'replace', depthTest: 'always', writesDepth: true }),
    seal: create('seal aperture', 'atAperture', 'drawNothing', { ...seal, color: 'keep' }),
    sealVeiled: create('seal veiled aperture', 'atAperture', 'drawVeil', { ...seal, color: 'blend' }),
    flat: create('flat aperture', 'atAperture', 'drawVeil', { ...tested, color: 'replace', writesDepth: true }),
  };
}

function toneMapPipeline({ device, sceneLayout, surface }: RenderDevice, pictureLayout: GPUBindGroupLayout): Promise<GPURenderPipeline> {
  const label = 'tone map';
  const module = device.createShaderModule({ label, code: viewCode + toneMapCode });
  return device.createRenderPipelineAsync({
    label,
    layout: device.createPipelineLayout({ label, bindGroupLayouts: [sceneLayout, pictureLayout] }),
    vertex: { module },
    fragment: { module, targets: [{ format: surface.format }] },
  });
}
