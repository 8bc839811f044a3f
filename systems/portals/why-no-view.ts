import { Aperture } from '../../components/portal.ts';
import type { Refusal } from '../../components/view.ts';
import type { Entity } from '../../engine/ecs/entity.ts';
import type { World } from '../../engine/ecs/world.ts';
import type { Blockage } from './opening.ts';
import { Openings } from './openings.ts';
import { Plan } from './plan.ts';
import { facesEye } from './select-visible.ts';

/** What `whyNoView` answers. docs/portals.md says what each means. */
export type NoViewReason = Blockage | 'distorted' | 'room-unseen' | 'facing-away' | 'out-of-sight' | Refusal;

/**
 * Why the last frame gave an aperture no view, or `null` if it gave it one. Where several views look into its room,
 * the answer is that of the one which came closest. It is worked out when asked, so frames pay nothing for it.
 */
export function whyNoView(world: World, aperture: Entity): NoViewReason | null {
  world.get(aperture, Aperture);
  const opening = world.resource(Openings).byEntity.get(aperture);
  if (!opening) return 'room-unseen';
  if (opening.blockage) return opening.blockage;
  if (!opening.exitAt('drawn')) return 'distorted';
  const onlookers = world.resource(Plan).views.filter((view) => view.room === (opening.drawn.room || null));
  const sightings = onlookers.flatMap((view) => view.children).filter((child) => child.aperture === aperture);
  if (sightings.some((view) => view.refusal === null)) return null;
  if (sightings.length > 0) return sightings[0].refusal;
  if (onlookers.some((view) => facesEye(world, view, opening))) return 'out-of-sight';
  return onlookers.length > 0 ? 'facing-away' : 'room-unseen';
}
