import type { World } from '../../../engine/ecs/world.ts';
import { compileShader } from '../compile-shader.ts';
import { Gpu } from '../gpu.ts';
import { allCompiled, BLENDED, createScenePipeline, OPAQUE, type Stages, type TargetUse } from '../pipeline-state.ts';
import lightingCode from '../shaders/lighting.wgsl';
import viewCode from '../shaders/view.wgsl';
import clipDistancesCode from './clip-distances.wgsl';
import instanceCode from './instance.wgsl';
import { MapLayout } from './map-sets.ts';
import meshCode from './mesh.wgsl';
import surfaceCode from './surface.wgsl';
import { VERTEX_LAYOUT } from './vertex-layout.ts';

type Use = 'whole' | 'wholeTwoSided' | 'cut' | 'cutTwoSided' | 'blendedFronts' | 'blendedBacks';

/** Every pipeline that a mesh with one surface shader can come to need, so that none is compiled in play. */
export type MeshPipelines = Readonly<Record<Use, GPURenderPipeline>>;

/** `paint` is the surface shader's WGSL. */
export async function createMeshPipelines(world: World, name: string | null, paint: string): Promise<MeshPipelines> {
  const gpu = world.resource(Gpu);
  const label = name === null ? 'Plain material' : `Material shader ${JSON.stringify(name)}`;
  const engine = (gpu.hasClipDistances ? clipDistancesCode : '') + viewCode + instanceCode + surfaceCode + lightingCode + meshCode;
  const module = await compileShader(gpu.device, { label, code: paint }, engine);
  const placed = (entryPoint: string): GPUVertexState => ({ module, entryPoint, buffers: [VERTEX_LAYOUT] });
  const whole = {
    vertex: placed(gpu.hasClipDistances ? 'placeClippedVertex' : 'placeVertex'),
    fragment: { module, entryPoint: 'shadeWhole' },
  };
  const constants = { multisampled: Number(gpu.samples > 1) };
  const cut = { vertex: placed('placeVertex'), fragment: { module, entryPoint: 'shadeCut', constants } };
  const bindGroupLayouts = [world.resource(MapLayout)];
  const create = (stages: Omit<Stages, 'label'>, cullMode: GPUCullMode, use: TargetUse): Promise<GPURenderPipeline> =>
    createScenePipeline(gpu, { label, ...stages, bindGroupLayouts, primitive: { cullMode } }, use);
  return allCompiled({
    whole: create(whole, 'back', OPAQUE),
    wholeTwoSided: create(whole, 'none', OPAQUE),
    cut: create(cut, 'back', OPAQUE),
    cutTwoSided: create(cut, 'none', OPAQUE),
    blendedFronts: create(cut, 'back', BLENDED),
    blendedBacks: create(cut, 'front', BLENDED),
  });
}
