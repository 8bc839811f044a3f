import { Material, type TextureMap } from '../../../components/material.ts';
import type { Picture } from '../../../engine/assets/picture.ts';
import type { Entity } from '../../../engine/ecs/entity.ts';
import type { World } from '../../../engine/ecs/world.ts';
import { fragmentLayout } from '../../../engine/gpu/bound-group.ts';
import { deviceResource } from '../../../engine/gpu/device-resource.ts';
import { filledBuffer } from '../../../engine/gpu/filled-buffer.ts';
import { CountedStore, type Shareable } from '../counted-store.ts';
import { Gpu } from '../gpu.ts';
import { claimPicture, Pictures, usablePicture } from '../pictures/pictures.ts';

/** In the order of their bindings in surface.wgsl. */
const MAPS = [
  { name: 'colorMap', space: 'srgb' },
  { name: 'metallicRoughnessMap', space: 'linear' },
  { name: 'normalMap', space: 'linear' },
  { name: 'occlusionMap', space: 'linear' },
  { name: 'emissiveMap', space: 'srgb' },
  { name: 'lightMap', space: 'srgb' },
] as const;

const PLACEMENT_WORDS = 8;
const ADDRESS_MODES = { repeat: 'repeat', clamp: 'clamp-to-edge', mirror: 'mirror-repeat' } as const;
const ANISOTROPY = 16;

type ReadyMap = TextureMap & { readonly image: Picture };

/** A material's pictures and how they are laid, as one bind group. Its numbers go with each instance, and so split no draw. */
export interface MapSet extends Shareable {
  readonly group: GPUBindGroup;
  readonly isEmpty: boolean;
}

export const MapSets = deviceResource('MapSets', () => new CountedStore<MapSet>());

export const MapLayout = deviceResource('MapLayout', (world) => {
  const kinds = [{ buffer: {} }, ...MAPS.flatMap(() => [{ texture: {} }, { sampler: {} }])];
  return fragmentLayout(world.resource(Gpu).device, 'maps', kinds);
});

const WHITE: Picture = {
  kind: 'picture',
  key: 'white',
  width: 1,
  height: 1,
  format: 'rgba8unorm',
  texels: [Uint8Array.of(255, 255, 255, 255)],
};

/** Of those maps of an entity's material whose pictures have arrived. Give it back with `MapSets.release`. */
export function claimMapSet(world: World, entity: Entity): MapSet {
  const maps = MAPS.map(({ name }): ReadyMap | undefined => {
    const map = world.columns(Material)[name][entity];
    const image = map && usablePicture(world, entity, `Material.${name}`, map.image);
    return image ? { ...map, image, uvSet: name === 'lightMap' ? 1 : map.uvSet } : undefined;
  });
  const key = maps.map((map) => map && JSON.stringify({ ...map, image: map.image.key })).join();
  return world.resource(MapSets).claim(key, () => createMapSet(world, key, maps));
}

function createMapSet(world: World, key: string, maps: readonly (ReadyMap | undefined)[]): MapSet {
  const { device } = world.resource(Gpu);
  const placements = filledBuffer(device, 'map placements', GPUBufferUsage.UNIFORM, Float32Array.from(maps.flatMap(placementOf)));
  const pictures = maps.map((map, i) => claimPicture(world, map?.image ?? WHITE, map ? MAPS[i].space : 'linear'));
  const resources = [{ buffer: placements }, ...pictures.flatMap(({ view }, i) => [view, samplerFor(device, maps[i])])];
  const entries = resources.map((resource, binding) => ({ binding, resource }));
  const destroy = (): void => {
    placements.destroy();
    for (const held of pictures) world.resource(Pictures).release(held);
  };
  const group = device.createBindGroup({ label: 'maps', layout: world.resource(MapLayout), entries });
  return { key, bytes: 0, group, isEmpty: !maps.some(Boolean), destroy };
}

/** A `Placement` of surface.wgsl. */
function placementOf(map: ReadyMap | undefined): number[] {
  if (!map) return new Array(PLACEMENT_WORDS).fill(0);
  const { scale, rotation, offset, uvSet } = map;
  const [cos, sin] = [Math.cos(rotation), Math.sin(rotation)];
  return [cos * scale[0], -sin * scale[0], sin * scale[1], cos * scale[1], ...offset, uvSet, 1];
}

function samplerFor(device: GPUDevice, map: ReadyMap | undefined): GPUSampler {
  const isSmooth = map?.filter !== 'nearest';
  return device.createSampler({
    label: 'map',
    addressModeU: ADDRESS_MODES[map?.wrapU ?? 'repeat'],
    addressModeV: ADDRESS_MODES[map?.wrapV ?? 'repeat'],
    magFilter: isSmooth ? 'linear' : 'nearest',
    minFilter: 'linear',
    mipmapFilter: 'linear',
    // WebGPU allows anisotropy only where every filter is linear.
    maxAnisotropy: isSmooth ? ANISOTROPY : 1,
  });
}
