import { Aperture } from '../../components/portal.ts';
import { Rim } from '../../components/rim.ts';
import { Counters } from '../../components/stats.ts';
import { DrawnTransform } from '../../components/transform.ts';
import { changed, query } from '../../engine/ecs/query.ts';
import type { World } from '../../engine/ecs/world.ts';
import { Openings } from '../portals/openings.ts';
import { Rims } from './rim-table.ts';

const Changed = query(Rim, changed(Rim, Aperture, DrawnTransform));

/** Keeps the GPU's rims equal to the world's. A still world sends nothing. */
export function uploadRims(world: World): void {
  const rims = world.resource(Rims);
  for (const entity of world.removed(Rim)) rims.delete(entity);
  for (const entity of world.query(Changed)) {
    const opening = world.resource(Openings).byEntity.get(entity);
    if (opening?.drawn.isValid && !world.columns(DrawnTransform).hidden[entity]) rims.put(opening);
    else rims.delete(entity);
  }
  world.resource(Counters).uploadedBytes += rims.upload();
}
