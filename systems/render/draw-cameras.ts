import { Camera, Resolution, Screen } from '../../components/camera.ts';
import { Counters } from '../../components/stats.ts';
import { runSchedule } from '../../engine/app/schedules.ts';
import type { World } from '../../engine/ecs/world.ts';
import { requireDrawableSize } from '../../engine/gpu/drawable-size.ts';
import { Plan } from '../portals/plan.ts';
import type { PlannedView } from '../portals/planned-view.ts';
import { DISTANCES, Distances } from './distances.ts';
import { DrawView, Encoding } from './drawing.ts';
import { Gpu } from './gpu.ts';
import { FrameImages } from './lights/frame-images.ts';
import { develop, drawOcclusion, OCCLUSION } from './post/filters.ts';
import { fillsScreen, ScreenImages } from './screen-image.ts';
import { drawShadows } from './shadows/draw-shadows.ts';
import { Survivors } from './survivors.ts';
import { PICTURE, Targets } from './targets.ts';
import { Draws } from './view-draws.ts';
import { ViewUniforms } from './view-uniforms.ts';

const FRAME = { label: 'frame' };

export function startFrame(world: World): void {
  const stats = world.resource(Counters);
  stats.passes = stats.drawCalls = stats.instances = stats.triangles = stats.uploadedBytes = stats.shadowTilesDrawn = 0;
  world.resource(Distances).isWanted = false;
}

/** Encodes and submits the frame: the shadows that have changed, and then each camera. No view has a pass of its own. */
export function drawCameras(world: World): void {
  world.resource(ViewUniforms).upload();
  world.resource(Survivors).upload();
  const size = world.resource(Screen);
  if (size.width === 0 || size.height === 0) return;
  const { device, surface } = world.resource(Gpu);
  const { roots } = world.resource(Plan);
  requireDrawableSize(device, size);
  world.resource(Targets).resize(size.width, size.height, chooseSamples(world));

  const screen = world.resource(ScreenImages).take(surface.getCurrentTexture());
  const encoder = device.createCommandEncoder(FRAME);
  if (roots.length === 0) blackOut(world, encoder, screen);
  drawShadows(world, encoder);
  // Clearing is a whole fill on some GPUs, and a canvas's new texture has to be cleared anyway.
  const needsNoClear = world.resource(ScreenImages).isKept && roots.length > 0 && fillsScreen(roots[0], size);
  for (const root of roots) {
    drawPicture(world, encoder, root);
    develop(world, encoder, root, screen, needsNoClear || root !== roots[0]);
  }
  device.queue.submit([encoder.finish()]);
  world.resource(Counters).targetBytes = world.resource(Targets).bytes;
}

/** Until the pipelines for one sample have been compiled, which no frame waits for, the picture keeps its four. */
function chooseSamples(world: World): number {
  const { samples, singleSampled } = world.resource(Gpu);
  if (world.resource(Resolution).multisampled) return samples;
  void singleSampled.prepare();
  return singleSampled.isReady ? 1 : samples;
}

function drawPicture(world: World, encoder: GPUCommandEncoder, root: PlannedView): void {
  const targets = world.resource(Targets);
  const distances = world.resource(Distances);
  const isOccluded = world.columns(Camera).ambientOcclusion[root.camera] > 0;
  distances.isDrawn = distances.isWanted || isOccluded;
  if (distances.isDrawn) drawViews(world, encoder, root, 'distances');
  if (isOccluded) drawOcclusion(world, encoder, root);
  world.resource(FrameImages).gather(isOccluded ? targets.view(OCCLUSION) : targets.blank);
  drawViews(world, encoder, root, 'picture');
}

function drawViews(world: World, encoder: GPUCommandEncoder, root: PlannedView, output: 'picture' | 'distances'): void {
  const encoding = world.resource(Encoding);
  const targets = world.resource(Targets);
  const { clearColor } = world.resource(Draws).of(root);
  const pass = encoding.beginPass(encoder, output === 'picture' ? targets.scenePass(PICTURE, clearColor) : targets.scenePass(DISTANCES));
  const gpu = world.resource(Gpu);
  if (output === 'picture' && targets.samples < gpu.samples) gpu.singleSampled.adapt(pass);
  const { x, y, width, height } = root.lens.viewport;
  pass.setViewport(x, y, width, height, 0, 1);
  encoding.output = output;
  encoding.view = root;
  runSchedule(world, DrawView);
  pass.end();
}

function blackOut(world: World, encoder: GPUCommandEncoder, view: GPUTextureView): void {
  const black: GPURenderPassColorAttachment = { view, loadOp: 'clear', storeOp: 'store', clearValue: [0, 0, 0, 1] };
  const encoding = world.resource(Encoding);
  encoding.beginPass(encoder, { label: 'screen', colorAttachments: [black] }).end();
}
