import { Camera } from '../../../components/camera.ts';
import type { World } from '../../../engine/ecs/world.ts';
import { deviceResource } from '../../../engine/gpu/device-resource.ts';
import { clamp } from '../../../engine/math/vector.ts';
import type { PlannedView } from '../../portals/planned-view.ts';
import { DISTANCES } from '../distances.ts';
import { COLOR_FORMAT, Gpu } from '../gpu.ts';
import { allCompiled, OVER } from '../pipeline-state.ts';
import { PICTURE, type Target, Targets } from '../targets.ts';
import bloomCode from './bloom.wgsl';
import { Filter } from './filter.ts';
import occlusionCode from './occlusion.wgsl';
import toneMapCode from './tone-map.wgsl';

const RAW_OCCLUSION = { label: 'raw occlusion', format: 'r8unorm' } as const satisfies Target;
export const OCCLUSION = { label: 'occlusion', format: 'r8unorm' } as const satisfies Target;

const GLOWS: readonly Target[] = [1, 2, 3, 4, 5, 6, 7, 8].map((halvings) => ({ label: 'glow', format: COLOR_FORMAT, halvings }));
/** The smallest of them is about this many pixels high, so that a glow covers the same share of any screen. */
const SMALLEST_GLOW = 12;

type Name = 'findOcclusion' | 'smoothOcclusion' | 'pickGlow' | 'shrinkGlow' | 'spreadGlow' | 'toneMap';

export const Filters = deviceResource<Readonly<Record<Name, Filter>>>('Filters');

export function createFilters(world: World): Promise<Record<Name, Filter>> {
  return allCompiled({
    findOcclusion: Filter.create(world, occlusionCode, 'findOcclusion', { format: RAW_OCCLUSION.format }),
    smoothOcclusion: Filter.create(world, occlusionCode, 'smoothOcclusion', { format: OCCLUSION.format }),
    pickGlow: Filter.create(world, bloomCode, 'pickGlow', { format: COLOR_FORMAT }),
    shrinkGlow: Filter.create(world, bloomCode, 'shrinkGlow', { format: COLOR_FORMAT }),
    spreadGlow: Filter.create(world, bloomCode, 'spreadGlow', { format: COLOR_FORMAT, blend: { color: OVER, alpha: OVER } }),
    toneMap: Filter.create(world, toneMapCode, 'toneMap', { format: world.resource(Gpu).surface.format }),
  });
}

/** From the image of distances. Opaque meshes then dim their ambient light by it, so glass and fog are left as they are. */
export function drawOcclusion(world: World, encoder: GPUCommandEncoder, camera: PlannedView): void {
  const targets = world.resource(Targets);
  const { findOcclusion, smoothOcclusion } = world.resource(Filters);
  const [loaded, raw] = [targets.view(DISTANCES), targets.view(RAW_OCCLUSION)];
  findOcclusion.run(encoder, { camera, loaded, into: raw, isFullSize: true });
  smoothOcclusion.run(encoder, { camera, sampled: raw, loaded, into: targets.view(OCCLUSION), isFullSize: true });
}

/** Takes the HDR picture to the screen, with its glow. */
export function develop(world: World, encoder: GPUCommandEncoder, camera: PlannedView, screen: GPUTextureView, isOver: boolean): void {
  const sampled = world.columns(Camera).bloom[camera.camera] > 0 ? drawGlow(world, encoder, camera) : undefined;
  const loaded = world.resource(Targets).view(PICTURE);
  world.resource(Filters).toneMap.run(encoder, { camera, sampled, loaded, into: screen, isOver, isFullSize: true });
}

function drawGlow(world: World, encoder: GPUCommandEncoder, camera: PlannedView): GPUTextureView {
  const targets = world.resource(Targets);
  const { pickGlow, shrinkGlow, spreadGlow } = world.resource(Filters);
  const levels = clamp(Math.round(Math.log2(camera.lens.viewport.height / SMALLEST_GLOW)), 1, GLOWS.length);
  pickGlow.run(encoder, { camera, sampled: targets.view(PICTURE), into: targets.view(GLOWS[0]) });
  for (let level = 1; level < levels; level++) {
    shrinkGlow.run(encoder, { camera, sampled: targets.view(GLOWS[level - 1]), into: targets.view(GLOWS[level]) });
  }
  for (let level = levels - 1; level > 0; level--) {
    spreadGlow.run(encoder, { camera, sampled: targets.view(GLOWS[level]), into: targets.view(GLOWS[level - 1]), isOver: true });
  }
  return targets.view(GLOWS[0]);
}
