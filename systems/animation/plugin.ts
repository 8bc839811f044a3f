import { AnimationSystems } from '../../components/animation.ts';
import { PortalSystems } from '../../components/portal.ts';
import { TransformSystems } from '../../components/transform.ts';
import type { App } from '../../engine/app/app.ts';
import { PostUpdate } from '../../engine/app/frame.ts';
import { shapePlugin } from '../shapes/plugin.ts';
import { transformPlugin } from '../transform/plugin.ts';
import { bindMeshes } from './bind-meshes.ts';
import { trackBones } from './bones.ts';
import { playClips } from './play-clips.ts';
import { poseMeshes } from './pose-meshes.ts';

/** Moves bones and keeps the bounds of the meshes that they deform. It needs no GPU. */
export async function animationPlugin(app: App): Promise<void> {
  await app.addPlugins(transformPlugin, shapePlugin);
  const { Propagate } = TransformSystems;
  const { Animate } = AnimationSystems;
  app.configureSets(PostUpdate, Animate, { late: true, before: Propagate });
  app.addSystems(PostUpdate, trackBones, { late: true, before: Animate });
  app.addSystems(PostUpdate, playClips, { inSet: Animate });
  // Straddling goes by the bounds.
  app.addSystems(PostUpdate, [bindMeshes, poseMeshes], { chain: true, after: Propagate, before: PortalSystems.ScheduleViews });
}
