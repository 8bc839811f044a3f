import type { World } from '../../engine/ecs/world.ts';
import { deviceResource } from '../../engine/gpu/device-resource.ts';
import { Gpu } from './gpu.ts';
import { allCompiled, createPipelineSet, describeScenePipeline, type Output, type TargetUse } from './pipeline-state.ts';
import apertureCode from './shaders/aperture.wgsl';
import viewCode from './shaders/view.wgsl';
import panoramaCode from './sky/panorama.wgsl';
import { Skies } from './sky/skies.ts';

export type AperturePipeline = 'mark' | 'clear' | 'backdrop' | 'seal' | 'sealVeiled' | 'flat' | 'shield' | 'unshield';

type PipelineSet = Readonly<Record<AperturePipeline, GPURenderPipeline>>;

/** The pipelines that draw an aperture's outline. The stencil holds the depth of the view that owns each sample. */
export const Pipelines = deviceResource<Readonly<Record<Output, PipelineSet>>>('Pipelines');

export function createPipelines(world: World): Promise<Record<Output, PipelineSet>> {
  const module = world.resource(Gpu).device.createShaderModule({ label: 'aperture', code: viewCode + panoramaCode + apertureCode });
  return allCompiled({ picture: createSet(world, module, 'picture'), distances: createSet(world, module, 'distances') });
}

function createSet(world: World, module: GPUShaderModule, output: Output): Promise<PipelineSet> {
  const describe = (label: string, vertex: string, fragment: string, use: TargetUse): GPURenderPipelineDescriptor => {
    const bindGroupLayouts = [world.resource(Skies).layout];
    const stages = { label, vertex: { module, entryPoint: vertex }, fragment: { module, entryPoint: fragment }, bindGroupLayouts };
    return describeScenePipeline(world.resource(Gpu), stages, use, output);
  };
  const isPicture = output === 'picture';
  const nothingThere = isPicture ? 'drawBackground' : 'measureNothing';
  const sealing = { depthTest: 'always', writesDepth: true, stencil: 'decrement-clamp' } as const;
  // Equal passes, so an aperture seen edge on, whose depth may round to the background's, still takes its samples.
  const tested = { depthTest: 'greater-equal' } as const;
  const stencilOnly = { color: 'keep', depthTest: 'always', writesDepth: false } as const;
  const opaque = { color: 'replace', depthTest: 'always', writesDepth: true } as const;
  const seal = describe('seal aperture', 'atAperture', 'drawNothing', { ...sealing, color: 'keep' });
  return createPipelineSet(world.resource(Gpu), {
    shield: describe('shield aperture', 'atAperture', 'drawNothing', { ...stencilOnly, stencil: 'increment-clamp' }),
    unshield: describe('unshield aperture', 'atAperture', 'drawNothing', { ...stencilOnly, stencil: 'decrement-clamp' }),
    mark: describe('mark aperture', 'atAperture', 'drawNothing', { ...stencilOnly, ...tested, stencil: 'increment-clamp' }),
    clear: describe('clear view', 'atInfinity', nothingThere, opaque),
    backdrop: describe('backdrop', 'atInfinity', nothingThere, { ...opaque, ...tested, writesDepth: false }),
    seal,
    sealVeiled: isPicture ? describe('seal veiled aperture', 'atAperture', 'drawVeil', { ...sealing, color: 'blend' }) : seal,
    flat: describe('flat aperture', 'atAperture', isPicture ? 'drawVeil' : 'measureNothing', { ...opaque, ...tested }),
  });
}
