import { Material } from '../../../components/material.ts';
import { Mesh } from '../../../components/mesh.ts';
import type { Entity } from '../../../engine/ecs/entity.ts';
import type { World } from '../../../engine/ecs/world.ts';
import { claimGeometry, Geometries, type GpuGeometry, Shapes } from './geometry.ts';
import { claimMapSet, type MapSet, MapSets } from './map-sets.ts';
import type { MeshPipelines } from './mesh-pipelines.ts';
import { pipelinesOfMaterial } from './surface-shaders.ts';

export type AlphaMode = 'opaque' | 'mask' | 'blend';

/** What a mesh holds on the GPU, and how it is drawn wherever it is. It is chosen again only when its `Mesh` or `Material` changes. */
export interface Outfit {
  readonly geometry: GpuGeometry;
  readonly maps: MapSet;
  readonly pipelines: MeshPipelines;
  readonly alphaMode: AlphaMode;
  readonly isDoubleSided: boolean;
  readonly castsShadows: boolean;
  /** At most three faces of a box can be seen, so only three are drawn, and each is turned to the side that the eye is on. */
  readonly isFolded: boolean;
}

export function claimOutfit(world: World, entity: Entity): Outfit {
  const mesh = world.columns(Mesh);
  const material = world.columns(Material);
  const geometry = claimGeometry(world, mesh.geometry[entity] ?? world.resource(Shapes)[mesh.shape[entity]]);
  const maps = claimMapSet(world, entity);
  const pipelines = pipelinesOfMaterial(world, entity);
  const alphaMode = alphaModeOf(world, entity);
  const isDoubleSided = Boolean(material.doubleSided[entity]);
  const castsShadows = Boolean(material.castsShadows[entity]) && alphaMode !== 'blend';
  const isFolded = !mesh.geometry[entity] && mesh.shape[entity] === 'box' && !isDoubleSided;
  return { geometry, maps, pipelines, alphaMode, isDoubleSided, castsShadows, isFolded };
}

export function releaseOutfit(world: World, { geometry, maps }: Outfit): void {
  world.resource(Geometries).release(geometry);
  world.resource(MapSets).release(maps);
}

export function isSameOutfit(a: Outfit, b: Outfit): boolean {
  const holdsSame = a.geometry === b.geometry && a.maps === b.maps && a.pipelines === b.pipelines;
  return holdsSame && a.alphaMode === b.alphaMode && a.isDoubleSided === b.isDoubleSided && a.castsShadows === b.castsShadows;
}

function alphaModeOf(world: World, entity: Entity): AlphaMode {
  const { alphaMode, opacity } = world.columns(Material);
  const mode = alphaMode[entity];
  return mode !== 'auto' ? mode : opacity[entity] < 1 ? 'blend' : 'opaque';
}
