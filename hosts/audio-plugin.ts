import { Page } from '../components/page.ts';
import type { App } from '../engine/app/app.ts';
import { Warn } from '../engine/app/warnings.ts';
import type { Fault } from '../engine/error.ts';
import { Mixed, MixerWarned, MixOutput } from '../systems/audio/mix.ts';
import { soundSystems } from '../systems/audio/plugin.ts';
import { Speakers } from './browser/audio-speakers.ts';

/** Plays each `Sound`, in a page or a worker. In Node, sounds keep time and end as they do in a page, and nothing is heard. */
export async function audioPlugin(app: App): Promise<void> {
  const { world } = app;
  await app.addPlugins(soundSystems);
  const page = world.resource(Page);
  const warn = (fault: Fault): void => world.resource(Warn)(fault);
  if (page.placement === 'worker') {
    world.insertResource(MixOutput, (mix) => page.send(Mixed, mix));
    app.onDispose(page.on(MixerWarned, warn));
  } else if (typeof AudioContext !== 'undefined') {
    const speakers = new Speakers(warn);
    world.insertResource(MixOutput, (mix) => speakers.play(mix));
    app.onDispose(() => speakers.close());
  }
}
