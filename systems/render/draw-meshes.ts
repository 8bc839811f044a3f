import { Counters } from '../../components/stats.ts';
import type { World } from '../../engine/ecs/world.ts';
import { Encoding } from './drawing.ts';
import { Geometries } from './geometry.ts';
import { Pipelines } from './pipelines.ts';
import { Draws } from './view-draws.ts';

export function drawOpaqueMeshes(world: World): void {
  const { opaque, opaqueCut } = world.resource(Pipelines);
  drawMeshes(world, 'opaque', opaque, opaqueCut);
}

export function drawBlendedMeshes(world: World): void {
  const { blended, blendedCut } = world.resource(Pipelines);
  drawMeshes(world, 'blended', blended, blendedCut);
}

function drawMeshes(world: World, phase: 'opaque' | 'blended', whole: GPURenderPipeline, cut: GPURenderPipeline): void {
  const { pass, view } = world.resource(Encoding);
  const { [phase]: list, clipping } = world.resource(Draws).of(view);
  if (list.length === 0) return;
  const stats = world.resource(Counters);
  world.resource(Geometries).bind(pass);
  let bound: GPURenderPipeline | undefined;
  for (let i = 0; i < list.length; i++) {
    const { look, first, count } = list.draws[i];
    const pipeline = look.isSliced || clipping === 'fragments' ? cut : whole;
    if (pipeline !== bound) pass.setPipeline(pipeline);
    bound = pipeline;
    pass.drawIndexed(look.geometry.indexCount, count, look.geometry.firstIndex, 0, first);
    stats.instances += count;
    stats.triangles += (count * look.geometry.indexCount) / 3;
  }
  stats.drawCalls += list.length;
}
