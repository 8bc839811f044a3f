import { Unsaved } from '../../../components/level.ts';
import { Aperture, PortalLink } from '../../../components/portal.ts';
import { InRoom, PartOf, Room } from '../../../components/room.ts';
import { Dormant } from '../../../engine/ecs/dormant.ts';
import type { Entity } from '../../../engine/ecs/entity.ts';
import type { Color } from '../../../engine/ecs/fields.ts';
import type { World } from '../../../engine/ecs/world.ts';
import type { Replica } from './replica.ts';
import type { Replicas } from './replicas.ts';

/** Makes an aperture lead where the server says that it does for this client, whatever its model's file may say. */
export function relink(world: World, replicas: Replicas, { ready: aperture, link }: Replica): void {
  if (!aperture) return;
  for (const part of world.sources(aperture, PartOf)) if (world.has(part, Room) && world.has(part, Unsaved)) world.despawn(part);
  if (!link || !world.has(aperture, Aperture)) world.remove(aperture, PortalLink);
  else if ('to' in link) world.add(aperture, PortalLink({ ...link, to: replicas.entityOf(link.to) }));
  else world.add(aperture, PortalLink({ to: standIn(world, aperture, link.background as Color), oneWay: true }));
}

/** At the edge of interest an aperture shows a flat background, as one does that leads to a room which is not streamed in. */
function standIn(world: World, aperture: Entity, background: Color): Entity {
  return world.spawn(Dormant, InRoom(world.spawn(Dormant, Unsaved, Room({ background }), PartOf(aperture))));
}
