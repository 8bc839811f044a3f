import { Name } from '../components/name.ts';
import { Warn } from '../engine/app/warnings.ts';
import type { Entity } from '../engine/ecs/entity.ts';
import type { World } from '../engine/ecs/world.ts';
import type { Fault } from '../engine/error.ts';

export function warnAbout(world: World, entity: Entity, fault: Fault): void {
  world.resource(Warn)({ ...fault, entity: world.has(entity, Name) ? world.get(entity, Name).value : entity });
}
