import type { Entity } from '../../engine/ecs/entity.ts';
import { resource } from '../../engine/ecs/resource.ts';
import type { World } from '../../engine/ecs/world.ts';
import type { Fault } from '../../engine/error.ts';
import { warnAbout } from '../warn-about.ts';

const Given = resource('SaveWarnings', () => new Set<string | undefined>());

/** Once for each field, since a game may save every few seconds. */
export function warnOnce(world: World, entity: Entity, fault: Fault): void {
  if (world.resource(Given).has(fault.field)) return;
  world.resource(Given).add(fault.field);
  warnAbout(world, entity, fault);
}
