import { Mesh } from '../../components/mesh.ts';
import { Sky } from '../../components/room.ts';
import type { Entity } from '../../engine/ecs/entity.ts';
import type { World } from '../../engine/ecs/world.ts';
import { Keeper } from './device-keeper.ts';
import { Gpu } from './gpu.ts';
import { claimGeometry, Geometries } from './meshes/geometry.ts';
import { claimMapSet, MapSets } from './meshes/map-sets.ts';
import { Skies, skyPictureOf } from './sky/skies.ts';

/** Uploads a dormant entity's geometry, maps and sky, so that they are there when it wakes. */
export function prepareOnGpu(world: World, entity: Entity): (() => void) | undefined {
  if (!world.resource(Keeper).isReady) return undefined;
  const gpu = world.resource(Gpu);
  const shape = world.has(entity, Mesh) && world.columns(Mesh).geometry[entity];
  const geometry = shape && claimGeometry(world, shape);
  const maps = world.has(entity, Mesh) && claimMapSet(world, entity);
  const picture = world.has(entity, Sky) && skyPictureOf(world, entity);
  const sky = picture && world.resource(Skies).claim(picture);
  return () => {
    if (world.resource(Gpu) !== gpu) return;
    if (geometry) world.resource(Geometries).release(geometry);
    if (maps) world.resource(MapSets).release(maps);
    if (sky) world.resource(Skies).store.release(sky);
  };
}
