import { Counters } from '../../components/stats.ts';
import type { World } from '../../engine/ecs/world.ts';
import { Geometries } from './meshes/geometry.ts';
import { MapSets } from './meshes/map-sets.ts';
import { Pictures } from './pictures/pictures.ts';
import { Skies } from './sky/skies.ts';

/** Frees the geometry and pictures whose last user has gone. */
export function freeUnused(world: World): void {
  // These two hold pictures, so they go first.
  world.resource(Skies).store.sweep();
  world.resource(MapSets).sweep();
  world.resource(Pictures).sweep();
  world.resource(Geometries).sweep();
  world.resource(Counters).geometryBytes = world.resource(Geometries).bytes;
  world.resource(Counters).pictureBytes = world.resource(Pictures).bytes + world.resource(Skies).store.bytes;
}
