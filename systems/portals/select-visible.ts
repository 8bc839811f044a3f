import { NO_ENTITY } from '../../engine/ecs/entity.ts';
import { resource } from '../../engine/ecs/resource.ts';
import type { World } from '../../engine/ecs/world.ts';
import { heightAbove } from '../../engine/math/plane.ts';
import { length3, vector3 } from '../../engine/math/vector.ts';
import { empty } from '../../engine/pool.ts';
import { ON_PLANE, type Opening } from './opening.ts';
import { Openings } from './openings.ts';
import { Plan } from './plan.ts';
import type { PlannedView } from './planned-view.ts';

const LocalEye = resource('LocalEye', () => vector3());

/** Lists the apertures of the current view's room that lead somewhere, face the eye and touch its clip volume. */
export function selectVisible(world: World): void {
  const { current: view, visible } = world.resource(Plan);
  empty(visible);
  for (const opening of world.resource(Openings).drawn.in(view.room ?? NO_ENTITY)) {
    const leadsSomewhere = opening.exitAt('drawn') || (opening.blockage === 'not-ready' && opening.drawn.isValid);
    if (leadsSomewhere && touchesVolume(view, opening) && facesEye(world, view, opening)) visible.push(opening);
  }
}

/** More lenient than crossing, so that an eye which has not crossed is never found to be behind. */
export function facesEye(world: World, view: PlannedView, opening: Opening): boolean {
  return opening.drawn.pose.localPoint(view.eye.position, world.resource(LocalEye))[2] >= -2 * ON_PLANE;
}

function touchesVolume(view: PlannedView, { drawn: { pose }, halfWidth, halfHeight }: Opening): boolean {
  const radius = length3(halfWidth, halfHeight, 0) * pose.scale;
  for (const plane of view.volume) if (heightAbove(plane, pose.position) < -radius) return false;
  return true;
}
