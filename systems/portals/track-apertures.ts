import { Aperture, PortalMoved } from '../../components/portal.ts';
import { DrawnTransform, GlobalTransform } from '../../components/transform.ts';
import { added, changed, query } from '../../engine/ecs/query.ts';
import type { World } from '../../engine/ecs/world.ts';
import { Openings } from './openings.ts';

const Moved = query(Aperture, changed(GlobalTransform));
const Newcomers = query(added(Aperture));
const Redrawn = query(Aperture, changed(DrawnTransform, Aperture));

/** A jump takes effect at once. A move waits for the next crossing pass, which must see both its ends. */
export function trackApertures(world: World): void {
  const openings = world.resource(Openings);
  const { room, jumps } = world.columns(GlobalTransform);
  const newcomers = world.query(Newcomers);
  const isNew = newcomers.length > 0 ? new Set(newcomers) : undefined;
  for (const aperture of world.query(Moved).entities) {
    const opening = openings.byEntity.get(aperture);
    if (!opening || isNew?.has(aperture)) continue;
    const { simulated } = opening;
    const jumped = simulated.room !== room[aperture] || simulated.jumps !== jumps[aperture] || !simulated.isValid;
    if (jumped) openings.jump(opening);
    else openings.aboutToMove.add(opening);
    world.send(PortalMoved, { aperture, jumped });
  }
}

/** Starts a step with each aperture where the last one left it. */
export function restApertures(world: World): void {
  const openings = world.resource(Openings);
  for (const opening of openings.moving) {
    opening.simulated.pose.copy(opening.previous.pose);
    opening.notePlacements();
    openings.disturbedRooms.add(opening.simulated.room);
  }
  if (openings.moving.size > 0) openings.moving.clear();
}

/** Makes `simulated` the end of this step, as far as it is known. Physics needs that before `Crossing` does, so it may run twice. */
export function advanceApertures(world: World): void {
  const openings = world.resource(Openings);
  for (const opening of openings.aboutToMove) {
    openings.place(opening, 'simulated');
    openings.aboutToMove.delete(opening);
    openings.moving.add(opening);
    openings.disturbedRooms.add(opening.simulated.room);
  }
}

export function placeDrawnApertures(world: World): void {
  const openings = world.resource(Openings);
  for (const entity of world.query(Redrawn).entities) {
    const opening = openings.byEntity.get(entity);
    if (opening) openings.place(opening, 'drawn');
  }
}

/** An aperture that a traveler carries is drawn wherever its bearer turned out to be. */
export function placeCarriedApertures(world: World): void {
  world.run(placeDrawnApertures);
}
