import { PortalSystems } from '../../components/portal.ts';
import { TransformSystems } from '../../components/transform.ts';
import { ViewTree } from '../../components/view.ts';
import type { App } from '../../engine/app/app.ts';
import { BeforeStep, FixedUpdate, PostUpdate } from '../../engine/app/frame.ts';
import { transformPlugin } from '../transform/plugin.ts';
import { propagateTransforms } from '../transform/propagate-transforms.ts';
import { crossApertures } from './cross-apertures.ts';
import { placeTravelers } from './place-travelers.ts';
import { Plan, PlanView, SelectVisible, TransformCamera } from './plan.ts';
import { resolveLinks } from './resolve-links.ts';
import { scheduleViews } from './schedule-views.ts';
import { selectVisible } from './select-visible.ts';
import { startViews } from './start-views.ts';
import { advanceApertures, placeCarriedApertures, placeDrawnApertures, restApertures, trackApertures } from './track-apertures.ts';
import { trackTravelers } from './track-travelers.ts';
import { transformCamera } from './transform-camera.ts';

export async function portalPlugin(app: App): Promise<void> {
  await app.addPlugins(transformPlugin);
  app.world.insertResource(ViewTree, app.world.resource(Plan));

  // A system remembers what it has seen wherever it runs, so these handle each change once, at the first place that needs it.
  const track = [resolveLinks, trackApertures, trackTravelers];
  const place = [placeDrawnApertures, placeTravelers, placeCarriedApertures];
  const { Crossing, ScheduleViews } = PortalSystems;
  app.addSystems(BeforeStep, [restApertures, ...track], { chain: true, after: TransformSystems.Propagate });
  app.addSystems(FixedUpdate, [propagateTransforms, ...track, advanceApertures, crossApertures], { chain: true, inSet: Crossing });
  app.addSystems(PostUpdate, [...track, ...place, startViews, scheduleViews], { chain: true, inSet: ScheduleViews });
  app.configureSets(FixedUpdate, Crossing, { late: true });
  app.configureSets(PostUpdate, ScheduleViews, { late: true, after: TransformSystems.Propagate });

  app.addSystems(PlanView, selectVisible, { inSet: SelectVisible });
  app.addSystems(PlanView, transformCamera, { inSet: TransformCamera, after: SelectVisible });
}
