import type { App } from '../engine/app/app.ts';
import { Warn } from '../engine/app/warnings.ts';
import { MixOutput } from '../systems/audio/mix.ts';
import { soundSystems } from '../systems/audio/plugin.ts';
import { Speakers } from './browser/audio-speakers.ts';

/** Plays each `Sound`. In Node, sounds keep time and end as they do in a page, and nothing is heard. */
export async function audioPlugin(app: App): Promise<void> {
  const { world } = app;
  await app.addPlugins(soundSystems);
  if (typeof AudioContext === 'undefined') return;
  const speakers = new Speakers((fault) => world.resource(Warn)(fault));
  world.insertResource(MixOutput, (mix) => speakers.play(mix));
  app.onDispose(() => speakers.close());
}
