import { PortalSystems } from '../../components/portal.ts';
import type { App } from '../../engine/app/app.ts';
import { PostUpdate, PreUpdate, Render } from '../../engine/app/frame.ts';
import { portalPlugin } from '../portals/plugin.ts';
import { RenderSystems } from '../render/drawing.ts';
import { onEachDevice, withRenderer } from '../render/features.ts';
import { TranslucentSources } from '../render/translucents.ts';
import { plugIn } from '../warn-if-unplugged.ts';
import { dressSwarms } from './drawing/dress-swarms.ts';
import { listSprites } from './drawing/list-sprites.ts';
import { Painter, SpritePainter } from './drawing/painter.ts';
import { offerSpritesLast, sortSprites } from './drawing/sort-sprites.ts';
import { Orders } from './emit-particles.ts';
import { despawnSpentEmitters, simulateParticles } from './simulate-particles.ts';
import { trackEmitters } from './track-emitters.ts';
import { countCrossings, emptyLostRooms, trackSurroundings } from './track-surroundings.ts';

/** Simulates each `ParticleEmitter`, and draws its particles if there is a renderer. Add it while loading: it compiles a pipeline. */
export async function particlePlugin(app: App): Promise<void> {
  await app.addPlugins(portalPlugin);
  plugIn(app.world, 'ParticleEmitter');
  app.world.insertResource(Orders, new Map());
  app.addSystems(PreUpdate, despawnSpentEmitters);
  const simulate = [trackSurroundings, countCrossings, trackEmitters, emptyLostRooms, simulateParticles];
  app.addSystems(PostUpdate, simulate, { chain: true, after: PortalSystems.ScheduleViews });
  await withRenderer(app, setUpDrawing);
}

async function setUpDrawing(app: App): Promise<void> {
  await onEachDevice(app, async (world) => {
    const painter = await SpritePainter.create(world);
    world.insertResource(Painter, painter);
    world.resource(TranslucentSources).push(painter.offer);
  });
  app.addSystems(Render, [dressSwarms, listSprites, sortSprites, offerSpritesLast], { chain: true, inSet: RenderSystems.Prepare });
}
