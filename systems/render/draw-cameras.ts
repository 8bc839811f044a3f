import { Screen } from '../../components/camera.ts';
import { Counters } from '../../components/stats.ts';
import { runSchedule } from '../../engine/app/schedules.ts';
import type { World } from '../../engine/ecs/world.ts';
import { requireDrawableSize } from '../../engine/gpu/drawable-size.ts';
import { Plan } from '../portals/plan.ts';
import type { PlannedView } from '../portals/planned-view.ts';
import { DrawView, Encoding } from './drawing.ts';
import { Gpu } from './gpu.ts';
import { Pipelines } from './pipelines.ts';
import { Targets } from './targets.ts';

export function resetRenderStats(world: World): void {
  const stats = world.resource(Counters);
  stats.passes = stats.drawCalls = stats.instances = stats.triangles = stats.uploadedBytes = 0;
}

/** Encodes and submits the frame: for each camera, one pass for all its views and one to tone-map them. */
export function drawCameras(world: World): void {
  const { width, height } = world.resource(Screen);
  if (width === 0 || height === 0) return;
  const { device, surface } = world.resource(Gpu);
  const { roots } = world.resource(Plan);
  requireDrawableSize(device, { width, height });
  world.resource(Targets).resize(width, height);
  world.resource(Counters).targetBytes = world.resource(Targets).bytes;

  const screen = surface.getCurrentTexture().createView({ label: 'screen' });
  const encoder = device.createCommandEncoder({ label: 'frame' });
  if (roots.length === 0) world.resource(Encoding).beginPass(encoder, screenPass(screen, 'clear')).end();
  for (const root of roots) {
    drawScene(world, encoder, root);
    toneMap(world, encoder, root, screenPass(screen, root === roots[0] ? 'clear' : 'load'));
  }
  device.queue.submit([encoder.finish()]);
}

function drawScene(world: World, encoder: GPUCommandEncoder, root: PlannedView): void {
  const encoding = world.resource(Encoding);
  const pass = encoding.beginPass(encoder, world.resource(Targets).scenePass);
  const { x, y, width, height } = root.lens.viewport;
  pass.setViewport(x, y, width, height, 0, 1);
  encoding.focus(root);
  runSchedule(world, DrawView);
  pass.end();
}

function toneMap(world: World, encoder: GPUCommandEncoder, root: PlannedView, descriptor: GPURenderPassDescriptor): void {
  const encoding = world.resource(Encoding);
  const pass = encoding.beginPass(encoder, descriptor);
  encoding.focus(root);
  pass.setPipeline(world.resource(Pipelines).toneMap);
  pass.setBindGroup(1, world.resource(Targets).pictureGroup);
  pass.draw(3);
  pass.end();
  world.resource(Counters).drawCalls++;
}

function screenPass(view: GPUTextureView, loadOp: GPULoadOp): GPURenderPassDescriptor {
  return { label: 'screen', colorAttachments: [{ view, loadOp, storeOp: 'store', clearValue: [0, 0, 0, 1] }] };
}
