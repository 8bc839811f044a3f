import { Counters, type FrameStats } from '../../components/stats.ts';
import type { World } from '../../engine/ecs/world.ts';
import type { Lens, PlannedView } from '../portals/planned-view.ts';
import type { Look } from './batches.ts';
import { Encoding, type ViewEncoder } from './drawing.ts';
import { Geometries } from './geometry.ts';
import { type PipelineSet, Pipelines } from './pipelines.ts';
import type { ExitClipping } from './view-depth.ts';
import { Draws } from './view-draws.ts';

/** How far a flush backing yields to the jambs that stand on it. Any more would visibly move the crease where it meets a floor. */
const PUSH_BACK_PIXELS = 1;

export function drawOpaqueMeshes(world: World): void {
  drawMeshes(world, 'opaque');
}

export function drawBlendedMeshes(world: World): void {
  drawMeshes(world, 'blended');
}

/** Draws each with its apertures lent, for the moment, to the next level of the stencil. */
export function drawBackings(world: World): void {
  const encoding = world.resource(Encoding);
  const pipelines = world.resource(Pipelines);
  const { pass, view } = encoding;
  const { backings, clipping } = world.resource(Draws).of(view);
  if (backings.length > 0) world.resource(Geometries).bind(pass);
  for (const { look, first, apertures, isFlush } of backings) {
    drawOutlines(encoding, apertures, pipelines.shield);
    pass.setPipeline(pipelineFor(pipelines, look, clipping));
    pushBack(pass, view.lens, isFlush ? PUSH_BACK_PIXELS : 0);
    drawInstances(pass, look, first, 1, world.resource(Counters));
    pushBack(pass, view.lens, 0);
    pass.setStencilReference(view.depth + 1);
    drawOutlines(encoding, apertures, pipelines.unshield);
    pass.setStencilReference(view.depth);
  }
}

/** Depth is the reciprocal of distance, so narrowing its range moves each point away by that many pixels' widths, and moves no edge. */
function pushBack(pass: GPURenderPassEncoder, { viewport, focalLength }: Lens, pixels: number): void {
  pass.setViewport(viewport.x, viewport.y, viewport.width, viewport.height, 0, focalLength / (focalLength + pixels));
}

function drawOutlines(encoding: ViewEncoder, apertures: readonly PlannedView[], pipeline: GPURenderPipeline): void {
  for (const aperture of apertures) encoding.drawOutline(pipeline, aperture);
}

function drawMeshes(world: World, phase: 'opaque' | 'blended'): void {
  const { pass, view } = world.resource(Encoding);
  const { [phase]: list, clipping } = world.resource(Draws).of(view);
  if (list.length === 0) return;
  const pipelines = world.resource(Pipelines);
  const stats = world.resource(Counters);
  world.resource(Geometries).bind(pass);
  let bound: GPURenderPipeline | undefined;
  for (let i = 0; i < list.length; i++) {
    const { look, first, count } = list.draws[i];
    const pipeline = pipelineFor(pipelines, look, clipping);
    if (pipeline !== bound) pass.setPipeline(pipeline);
    bound = pipeline;
    drawInstances(pass, look, first, count, stats);
  }
}

function pipelineFor(pipelines: PipelineSet, { isBlended, isSliced }: Look, clipping: ExitClipping): GPURenderPipeline {
  if (isSliced || clipping === 'fragments') return isBlended ? pipelines.blendedCut : pipelines.opaqueCut;
  return isBlended ? pipelines.blended : pipelines.opaque;
}

function drawInstances(pass: GPURenderPassEncoder, { geometry }: Look, first: number, count: number, stats: FrameStats): void {
  pass.drawIndexed(geometry.indexCount, count, geometry.firstIndex, 0, first);
  stats.drawCalls++;
  stats.instances += count;
  stats.triangles += (count * geometry.indexCount) / 3;
}
