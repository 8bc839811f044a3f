import { Memories } from '../../components/memory.ts';
import { AdmitRooms } from '../../components/streaming.ts';
import { TransformSystems } from '../../components/transform.ts';
import type { App } from '../../engine/app/app.ts';
import { BeforeStep, PostUpdate } from '../../engine/app/frame.ts';
import type { World } from '../../engine/ecs/world.ts';
import { assetPlugin } from '../assets/plugin.ts';
import { trackAssets } from '../assets/track-assets.ts';
import { portalPlugin } from '../portals/plugin.ts';
import { buildInteriors } from '../shapes/build-interiors.ts';
import { admitRooms, admitUnloadedRooms } from './admit-rooms.ts';
import { noteBonds } from './bonds.ts';
import { isNothingReviving, lightenDormantNodes } from './dormancy.ts';
import { Arrivals, followArrivals } from './follow-arrivals.ts';
import { trackAnchors } from './range.ts';
import { Residences } from './residences.ts';
import { reviewRooms } from './review-rooms.ts';
import { trackLinks } from './room-graph.ts';

const STREAMING = [trackAnchors, trackLinks, admitRooms, followArrivals, reviewRooms];

/** Keeps the rooms near each camera resident, and releases the others. See `Streaming`. */
export async function streamingPlugin(app: App): Promise<void> {
  const { world } = await app.addPlugins(assetPlugin, portalPlugin);
  const before = [buildInteriors, TransformSystems.Propagate];
  app.addSystems(BeforeStep, STREAMING, { chain: true, before });
  app.addSystems(PostUpdate, STREAMING, { chain: true, before: [...before, trackAssets] });
  app.addSystems(PostUpdate, lightenDormantNodes, { after: reviewRooms, runIf: isNothingReviving });
  world.insertResource(AdmitRooms, (world: World) => world.run(admitUnloadedRooms));
  world.resource(Memories).push(noteBonds);
  app.onDispose(() => {
    world.resource(Arrivals).abort();
    for (const { loading } of world.resource(Residences).busy) loading?.abort();
  });
}
