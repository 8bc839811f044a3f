import { PARTICLE_LIMITS } from '../../../components/particles.ts';
import { type Entity, NO_ENTITY } from '../../../engine/ecs/entity.ts';
import type { World } from '../../../engine/ecs/world.ts';
import { OFFSET } from '../../../engine/math/plane.ts';
import { length3 } from '../../../engine/math/vector.ts';
import { Plan } from '../../portals/plan.ts';
import type { PlannedView } from '../../portals/planned-view.ts';
import { Distances } from '../../render/distances.ts';
import { TranslucentSources } from '../../render/translucents.ts';
import { ANY_ROOM } from '../sight.ts';
import { Painter, type SpritePainter } from './painter.ts';
import { NO_SPRITE, RADIUS, SPHERE_LANES, SPRITE, VECTOR_WORDS } from './sprite-table.ts';

/** Lists each view's sprites, farthest first. */
export function sortSprites(world: World): void {
  const painter = world.resource(Painter);
  const { table, sprites, sorted, order, starts, ends } = painter;
  const { views } = world.resource(Plan);
  let count = 0;
  painter.runCount = 0;
  for (let i = 0; i < views.length; i++) {
    const view = views[i];
    starts[view.index] = count;
    count = cull(painter, view, view.room ?? NO_ENTITY, count);
    count = cull(painter, view, ANY_ROOM, count);
    ends[view.index] = count;
    sorted.sort(starts[view.index], count);
  }
  order.reserve(count);
  let isAnySoft = false;
  for (let i = 0; i < count; i++) {
    const word = table.words[sorted.items[i]];
    order.words[i] = word / VECTOR_WORDS;
    isAnySoft ||= sprites.floats[word + SPRITE.softness] > 0;
  }
  if (isAnySoft) world.resource(Distances).isWanted = true;
  order.upload(0, count);
}

/** Another feature may have been added after particles. */
export function offerSpritesLast(world: World): void {
  const sources = world.resource(TranslucentSources);
  const { offer } = world.resource(Painter);
  if (sources.at(-1) !== offer) sources.push(...sources.splice(sources.indexOf(offer), 1));
}

/** Adds a room's sprites that touch the view's clip volume to the `listed` so far, and returns how many that makes. */
function cull({ table, sorted }: SpritePainter, { volume, eye: { position } }: PlannedView, room: Entity, listed: number): number {
  sorted.reserve(Math.min(listed + table.count, PARTICLE_LIMITS.drawn));
  const { spheres, next } = table;
  const { distances, items } = sorted;
  let count = listed;
  for (let sprite = table.firstIn(room); sprite !== NO_SPRITE && count < PARTICLE_LIMITS.drawn; sprite = next[sprite]) {
    const at = sprite * SPHERE_LANES;
    if (!isInside(volume, spheres, at)) continue;
    distances[count] = length3(spheres[at] - position[0], spheres[at + 1] - position[1], spheres[at + 2] - position[2]);
    items[count++] = sprite;
  }
  return count;
}

/** It takes the sphere by its place, as floats that are passed to a call which is not inlined become garbage. */
function isInside(volume: PlannedView['volume'], spheres: Float64Array, at: number): boolean {
  for (let i = 0; i < volume.length; i++) {
    const plane = volume[i];
    if (plane[0] * spheres[at] + plane[1] * spheres[at + 1] + plane[2] * spheres[at + 2] + plane[OFFSET] < -spheres[at + RADIUS])
      return false;
  }
  return true;
}
