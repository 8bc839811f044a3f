import { Aperture, Crossed, PortalClosed, PortalMoved, PortalOpened, PortalRelinked } from '../../components/portal.ts';
import type { Entity } from '../../engine/ecs/entity.ts';
import { changed, query } from '../../engine/ecs/query.ts';
import { resource } from '../../engine/ecs/resource.ts';
import type { World } from '../../engine/ecs/world.ts';
import { openPlane, planeOf } from '../../engine/math/plane.ts';
import type { Opening } from '../portals/opening.ts';
import { Openings } from '../portals/openings.ts';
import { Simulation } from './simulation.ts';
import { Spaces } from './space.ts';

const Resized = query(changed(Aperture));
/** Empty between calls. */
const Altered = resource('Altered', () => new Set<Entity>());

/** Wakes the bodies that a change to a portal concerns: those that are in it, and those beside it. */
export function watchApertures(world: World): void {
  const simulation = world.resource(Simulation);
  const { byEntity } = world.resource(Openings);
  for (const { traveler, entry, exit } of world.read(Crossed)) {
    const [body, opening] = [simulation.bodies.get(traveler), byEntity.get(exit)];
    // Its link may go before its sheets are next found, and it must still be got out of the wall.
    if (body) body.thresholds = opening ? [{ opening, exit: entry, plane: planeOf(opening.simulated.pose, 1, openPlane()) }] : [];
    if (body) simulation.disturb(body);
  }
  const apertures = world.resource(Altered);
  for (const aperture of world.query(Resized)) apertures.add(aperture);
  for (const { aperture } of world.read(PortalOpened)) apertures.add(aperture);
  for (const { aperture } of world.read(PortalClosed)) apertures.add(aperture);
  for (const { aperture } of world.read(PortalRelinked)) apertures.add(aperture);
  for (const { aperture } of world.read(PortalMoved)) apertures.add(aperture);
  if (apertures.size === 0) return;
  for (const body of simulation.engaged.keys()) {
    const isConcerned = body.copies.some(({ sheet }) => sheet.route.some(({ entry, exit }) => apertures.has(entry) || apertures.has(exit)));
    if (isConcerned) simulation.disturb(body);
  }
  for (const aperture of apertures) wakeBeside(world, byEntity.get(aperture));
  apertures.clear();
}

export function wakeBeside(world: World, opening: Opening | undefined): void {
  if (!opening?.passage) return;
  const { room, pose } = opening.simulated;
  const stride = Math.hypot(...pose.position.map((lane, i) => lane - opening.previous.pose.position[i]));
  for (const copy of world.resource(Spaces).byRoom.get(room)?.copies ?? []) {
    const isBeside = copy.body.build.isTraveler && copy.isNear(pose.position, opening.halfSpan * pose.scale + stride);
    if (isBeside) world.resource(Simulation).disturb(copy.body);
  }
}
