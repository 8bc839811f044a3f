import { PARTICLE_LIMITS, ParticleEmitter } from '../../components/particles.ts';
import type { Entity } from '../../engine/ecs/entity.ts';
import { resource } from '../../engine/ecs/resource.ts';
import { invalidValue } from '../../engine/ecs/schema.ts';
import type { World } from '../../engine/ecs/world.ts';
import { TransomError } from '../../engine/error.ts';

/** How many more each emitter has been asked for. The plugin provides it. */
export const Orders = resource<Map<Entity, number>>('ParticleOrders');

/** Has an emitter send out this many more at the end of the frame, from where it then is, whether or not it is `emitting`. */
export function emitParticles(world: World, emitter: Entity, count: number): void {
  const most = PARTICLE_LIMITS.perEmitter;
  if (!Number.isInteger(count) || count < 0 || count > most) {
    throw new TransomError(invalidValue('emitParticles', count, `a whole number from 0 to ${most}`));
  }
  // Throws if the entity is gone or is no emitter.
  world.get(emitter, ParticleEmitter);
  if (world.hasResource(Orders)) world.resource(Orders).set(emitter, (world.resource(Orders).get(emitter) ?? 0) + count);
}
