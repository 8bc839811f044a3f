// All that a game carries of the features that it leaves out, and so it knows their components only by name.
import { Time } from '../engine/app/time.ts';
import { Warn } from '../engine/app/warnings.ts';
import { type Query, query } from '../engine/ecs/query.ts';
import { resource } from '../engine/ecs/resource.ts';
import type { World } from '../engine/ecs/world.ts';

const PLUGINS = {
  Animator: 'animationPlugin',
  Gateway: 'wiringPlugin',
  ParticleEmitter: 'particlePlugin',
  Rim: 'rimPlugin',
  Sound: 'audioPlugin',
  Switch: 'wiringPlugin',
  Text: 'textPlugin',
  Trigger: 'wiringPlugin',
};

type Name = keyof typeof PLUGINS;

const Watch = resource('Unplugged', () => ({ typesSeen: 0, settled: new Set<string>(), watched: [] as [Name, Query][] }));

/** A plugin calls this for the component that it runs. */
export function plugIn(world: World, name: Name): void {
  world.resource(Watch).settled.add(name);
}

export function warnIfUnplugged(world: World): void {
  // No time passes in the frames of loading, after which a game may add what its level turns out to need.
  if (world.resource(Time).delta === 0) return;
  const watch = world.resource(Watch);
  while (watch.typesSeen < world.componentTypes.length) {
    const type = world.componentTypes[watch.typesSeen++];
    if (Object.hasOwn(PLUGINS, type.name)) watch.watched.push([type.name as Name, query(type)]);
  }
  for (const [name, users] of watch.watched) {
    if (watch.settled.has(name) || world.query(users).length === 0) continue;
    watch.settled.add(name);
    const message = `An entity has ${name}, and there is nothing to run it.`;
    world.resource(Warn)({ code: 'missing-plugin', message, fix: `Add ${PLUGINS[name]} to the App.` });
  }
}
