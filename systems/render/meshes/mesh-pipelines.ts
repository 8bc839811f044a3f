import type { World } from '../../../engine/ecs/world.ts';
import { TransomError } from '../../../engine/error.ts';
import { compileShader } from '../compile-shader.ts';
import { Gpu } from '../gpu.ts';
import beamCode from '../lights/beam.wgsl';
import { FrameImages } from '../lights/frame-images.ts';
import lightingCode from '../lights/lighting.wgsl';
import reflectanceCode from '../lights/reflectance.wgsl';
import surroundingsCode from '../lights/surroundings.wgsl';
import { BLENDED, createPipelineSet, describeScenePipeline, OPAQUE, type Stages, type TargetUse } from '../pipeline-state.ts';
import viewCode from '../shaders/view.wgsl';
import castCode from '../shadows/cast.wgsl';
import shadowCode from '../shadows/shadow.wgsl';
import { SHADOW_FORMAT } from '../shadows/shadow-maps.ts';
import { Skies } from '../sky/skies.ts';
import clipDistancesCode from './clip-distances.wgsl';
import instanceCode from './instance.wgsl';
import { MapLayout } from './map-sets.ts';
import meshCode from './mesh.wgsl';
import surfaceCode from './surface.wgsl';
import { VERTEX_LAYOUT } from './vertex-layout.ts';

type PictureUse = 'bare' | 'open' | 'openTwoSided' | 'whole' | 'wholeTwoSided' | 'clipped' | 'clippedOpen' | 'cut' | 'blended';
type DepthUse = 'measure' | 'cast' | 'castTwoSided' | 'castCut';
type Described<Use extends string> = Record<Use, GPURenderPipelineDescriptor>;

/**
 * Every pipeline that a mesh with one surface shader can come to need, so that none is compiled in play.
 * `open` is `whole` for a room whose light meets no obstacle, and `bare` is that for a mesh with no maps either.
 * `clipped` and `clippedOpen` are `whole` and `open` with a clip distance.
 */
export type MeshPipelines = Readonly<Record<PictureUse | DepthUse, GPURenderPipeline>>;

const LIGHT_CODE = [beamCode, shadowCode, reflectanceCode, lightingCode, surroundingsCode];
const MESH_CODE = [viewCode, instanceCode, surfaceCode, ...LIGHT_CODE, meshCode, castCode];

/** `paint` is the surface shader's WGSL. */
export async function createMeshPipelines(world: World, name: string | null, paint: string): Promise<MeshPipelines> {
  const { device, hasClipDistances } = world.resource(Gpu);
  const label = name === null ? 'Plain material' : `Material shader ${JSON.stringify(name)}`;
  const module = await compileShader(device, { label, code: paint }, (hasClipDistances ? clipDistancesCode : '') + MESH_CODE.join(''));
  const descriptors = { ...picturePipelines(world, module, name !== null), ...depthPipelines(world, module) };
  return createPipelineSet(world.resource(Gpu), descriptors).catch((cause: Error): never => {
    const fix = 'Read only the bindings that a material has, and keep to what a fragment shader may do.';
    throw new TransomError({ code: 'bad-shader', message: `${label}: ${cause.message.trim()}`, fix }, { cause });
  });
}

function placed(module: GPUShaderModule, entryPoint = 'placeVertex'): GPUVertexState {
  return { module, entryPoint, buffers: [VERTEX_LAYOUT] };
}

function picturePipelines(world: World, module: GPUShaderModule, isPainted: boolean): Described<PictureUse> {
  const gpu = world.resource(Gpu);
  const constants = { multisampled: Number(gpu.samples > 1) };
  const whole = { vertex: placed(module), fragment: { module, entryPoint: 'shadeWhole' } };
  const clipped = gpu.hasClipDistances ? { ...whole, vertex: placed(module, 'placeClippedVertex') } : whole;
  const cut = { vertex: placed(module), fragment: { module, entryPoint: 'shadeCut', constants } };
  const bindGroupLayouts = [world.resource(Skies).layout, world.resource(MapLayout), world.resource(FrameImages).layout];
  const describe = (stages: Omit<Stages, 'label'>, cullMode: GPUCullMode, use: TargetUse): GPURenderPipelineDescriptor =>
    describeScenePipeline(gpu, { label: module.label, ...stages, bindGroupLayouts, primitive: { cullMode } }, use);
  const lean = (isBare: number): Omit<Stages, 'label'> => ({
    ...whole,
    fragment: { ...whole.fragment, constants: { hasObstacles: 0, isBare } },
  });
  return {
    bare: describe(lean(Number(!isPainted)), 'back', OPAQUE),
    open: describe(lean(0), 'back', OPAQUE),
    openTwoSided: describe(lean(0), 'none', OPAQUE),
    whole: describe(whole, 'back', OPAQUE),
    wholeTwoSided: describe(whole, 'none', OPAQUE),
    clipped: describe(clipped, 'back', OPAQUE),
    clippedOpen: describe({ ...lean(0), vertex: clipped.vertex }, 'back', OPAQUE),
    cut: describe(cut, 'none', OPAQUE),
    blended: describe(cut, 'back', BLENDED),
  };
}

function depthPipelines(world: World, module: GPUShaderModule): Described<DepthUse> {
  const gpu = world.resource(Gpu);
  const { label } = module;
  const bindGroupLayouts = [world.resource(Skies).layout, world.resource(MapLayout)];
  const layout = gpu.device.createPipelineLayout({ label, bindGroupLayouts: [gpu.sceneLayout, ...bindGroupLayouts] });
  const depthStencil = { format: SHADOW_FORMAT, depthCompare: 'greater', depthWriteEnabled: true } as const;
  const cast = (vertex: GPUVertexState, cullMode: GPUCullMode, fragment?: GPUFragmentState): GPURenderPipelineDescriptor => ({
    label,
    layout,
    vertex,
    fragment,
    primitive: { cullMode },
    depthStencil,
  });
  const measure = { label, vertex: placed(module), fragment: { module, entryPoint: 'measure' }, bindGroupLayouts };
  return {
    measure: describeScenePipeline(gpu, measure, OPAQUE, 'distances'),
    cast: cast(placed(module, 'placeCaster'), 'back'),
    castTwoSided: cast(placed(module, 'placeCaster'), 'none'),
    castCut: cast(placed(module), 'none', { module, entryPoint: 'castCut', targets: [] }),
  };
}
