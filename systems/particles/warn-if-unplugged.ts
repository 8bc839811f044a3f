// All of particles that a game without them carries, and so it knows the component only by name.
import { Warn } from '../../engine/app/warnings.ts';
import { type Query, query } from '../../engine/ecs/query.ts';
import { resource } from '../../engine/ecs/resource.ts';
import type { World } from '../../engine/ecs/world.ts';

export const Unplugged = resource('ParticlesUnplugged', () => ({ isSettled: false, typesSeen: 0, emitters: null as Query | null }));

export function warnIfParticlesUnplugged(world: World): void {
  const state = world.resource(Unplugged);
  while (state.typesSeen < world.componentTypes.length) {
    const type = world.componentTypes[state.typesSeen++];
    if (type.name === 'ParticleEmitter') state.emitters = query(type);
  }
  if (state.isSettled || !state.emitters || world.query(state.emitters).length === 0) return;
  state.isSettled = true;
  const message = 'There is a ParticleEmitter, and nothing to run it.';
  world.resource(Warn)({ code: 'no-particle-plugin', message, fix: 'Add particlePlugin to the App.' });
}
