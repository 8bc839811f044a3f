import { Camera } from '../../../../components/camera.ts';
import { Aperture } from '../../../../components/portal.ts';
import { Room } from '../../../../components/room.ts';
import { ArrivalPoint, Switch, Trigger } from '../../../../components/wiring.ts';
import type { Entity } from '../../../../engine/ecs/entity.ts';
import type { World } from '../../../../engine/ecs/world.ts';
import { nameOf } from '../../../../systems/levels/node-of.ts';

const KINDS = [Room, Aperture, Camera, Trigger, Switch, ArrivalPoint];

/** Its name, or else what it is. `null` is the default room. */
export function labelIn(world: World, entity: Entity | null): string {
  if (!entity) return 'Default room';
  return nameOf(world, entity) ?? KINDS.find((type) => world.has(entity, type))?.name ?? 'Entity';
}
