import { AnimationSystems } from '../../components/animation.ts';
import { Memories } from '../../components/memory.ts';
import { PortalSystems } from '../../components/portal.ts';
import { TransformSystems } from '../../components/transform.ts';
import type { App } from '../../engine/app/app.ts';
import { PostUpdate, Render } from '../../engine/app/frame.ts';
import { UsesDevice } from '../render/device-keeper.ts';
import { RenderSystems } from '../render/drawing.ts';
import { onEachDevice, withRenderer } from '../render/features.ts';
import { Gpu } from '../render/gpu.ts';
import { shapePlugin } from '../shapes/plugin.ts';
import { transformPlugin } from '../transform/plugin.ts';
import { plugIn } from '../warn-if-unplugged.ts';
import { bindMeshes } from './bind-meshes.ts';
import { trackBones } from './bones.ts';
import { deformVertices, freeDeformers } from './gpu/deform-vertices.ts';
import { createDeformPipeline, DeformPipeline } from './gpu/pipeline.ts';
import { noteRestingPoses, playClips } from './play-clips.ts';
import { poseMeshes } from './pose-meshes.ts';

/** Moves bones and keeps the bounds of the meshes that they deform. It needs no GPU, and deforms their vertices if there is one. */
export async function animationPlugin(app: App): Promise<void> {
  plugIn(app.world, 'Animator');
  await app.addPlugins(transformPlugin, shapePlugin);
  app.world.resource(Memories).push(noteRestingPoses);
  const { Propagate } = TransformSystems;
  const { Animate } = AnimationSystems;
  app.configureSets(PostUpdate, Animate, { late: true, before: Propagate });
  app.addSystems(PostUpdate, trackBones, { late: true, before: Animate });
  app.addSystems(PostUpdate, playClips, { inSet: Animate });
  // Straddling goes by the bounds.
  app.addSystems(PostUpdate, [bindMeshes, poseMeshes], { chain: true, after: Propagate, before: PortalSystems.ScheduleViews });
  await withRenderer(app, addDeforming);
}

async function addDeforming(app: App): Promise<void> {
  await onEachDevice(app, async (world) => world.insertResource(DeformPipeline, await createDeformPipeline(world.resource(Gpu).device)));
  app.addSystems(Render, deformVertices, { inSet: RenderSystems.Prepare });
  app.addSystems(Render, freeDeformers, { after: RenderSystems.Draw, inSet: UsesDevice });
}
