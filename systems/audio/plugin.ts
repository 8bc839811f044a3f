import { AssetLoaders } from '../../components/assets.ts';
import { Heard } from '../../components/audio.ts';
import { PortalSystems } from '../../components/portal.ts';
import type { App } from '../../engine/app/app.ts';
import { PostUpdate, PreUpdate } from '../../engine/app/frame.ts';
import { assetPlugin } from '../assets/plugin.ts';
import { portalPlugin } from '../portals/plugin.ts';
import { plugIn } from '../warn-if-unplugged.ts';
import { listen } from './listen.ts';
import { holdMix, sendMix } from './send-mix.ts';
import { Sources } from './sources.ts';
import { advanceSounds, despawnFailedSounds, startSounds, trackSounds } from './track-sounds.ts';

/** All of sound but the mixer. */
export async function soundSystems(app: App): Promise<void> {
  const { world } = app;
  await app.addPlugins(assetPlugin, portalPlugin);
  plugIn(world, 'Sound');
  world.resource(AssetLoaders).set('audio', async () => (await import('./load-audio.ts')).loadAudio);
  world.insertResource(Heard, world.resource(Sources).heard);
  app.onStop(() => holdMix(world));
  app.addSystems(PreUpdate, [despawnFailedSounds, trackSounds, advanceSounds], { chain: true });
  app.addSystems(PostUpdate, [trackSounds, startSounds, listen, sendMix], { chain: true, late: true, after: PortalSystems.ScheduleViews });
}
