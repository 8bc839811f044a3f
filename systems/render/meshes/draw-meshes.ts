import type { World } from '../../../engine/ecs/world.ts';
import type { Lens, PlannedView } from '../../portals/planned-view.ts';
import { Encoding, type ViewEncoder } from '../drawing.ts';
import { FrameImages } from '../lights/frame-images.ts';
import type { Output } from '../pipeline-state.ts';
import { Skies } from '../sky/skies.ts';
import type { ExitClipping } from '../view-depth.ts';
import { Draws } from '../view-draws.ts';
import type { Look } from './batches.ts';
import { type MeshEncoder, MeshEncoding } from './mesh-encoder.ts';

/** How far a flush backing yields to the jambs that stand on it. Any more would visibly move the crease where it meets a floor. */
const PUSH_BACK_PIXELS = 1;

export function drawOpaqueMeshes(world: World): void {
  const { view, output } = world.resource(Encoding);
  const { opaque, clipping } = world.resource(Draws).of(view);
  if (opaque.length === 0) return;
  const meshes = beginMeshes(world);
  for (let i = 0; i < opaque.length; i++) {
    const { look, first, count } = opaque.draws[i];
    meshes.draw(opaquePipeline(look, clipping, output), look, first, count);
  }
}

export function drawBlended(world: World): void {
  const { blended } = world.resource(Draws).of(world.resource(Encoding).view);
  let meshes: MeshEncoder | undefined;
  for (let i = 0; i < blended.length; i++) {
    const { look, first, count } = blended.draws[i];
    if ('draw' in look) {
      look.draw(first, count);
      meshes = undefined;
      continue;
    }
    meshes ??= beginMeshes(world);
    if (look.outfit.isDoubleSided) drawBothSides(meshes, look, first, count);
    else meshes.draw(look.outfit.pipelines.blended, look, first, count);
  }
}

function beginMeshes(world: World): MeshEncoder {
  const { pass, view, output } = world.resource(Encoding);
  if (output === 'picture') {
    pass.setBindGroup(2, world.resource(Skies).groupOf(view.room));
    pass.setBindGroup(3, world.resource(FrameImages).group);
  }
  return world.resource(MeshEncoding).begin(pass);
}

/** The inside of each shows through its outside, so it goes first. */
function drawBothSides(meshes: MeshEncoder, look: Look, first: number, count: number): void {
  for (let instance = first; instance < first + count; instance++) {
    meshes.draw(look.outfit.pipelines.blended, look, instance, 1, true);
    meshes.draw(look.outfit.pipelines.blended, look, instance, 1);
  }
}

/** Draws each with its apertures lent, for the moment, to the next level of the stencil. */
export function drawBackings(world: World): void {
  const encoding = world.resource(Encoding);
  const { pass, view, output } = encoding;
  const { backings, clipping } = world.resource(Draws).of(view);
  for (const { look, first, apertures, isFlush } of backings) {
    drawOutlines(encoding, apertures, 'shield');
    pushBack(pass, view.lens, isFlush ? PUSH_BACK_PIXELS : 0);
    beginMeshes(world).draw(opaquePipeline(look, clipping, output), look, first, 1);
    pushBack(pass, view.lens, 0);
    pass.setStencilReference(view.depth + 1);
    drawOutlines(encoding, apertures, 'unshield');
    pass.setStencilReference(view.depth);
  }
}

/** Depth is the reciprocal of distance, so narrowing its range moves each point away by that many pixels' widths, and moves no edge. */
function pushBack(pass: GPURenderPassEncoder, { viewport, focalLength }: Lens, pixels: number): void {
  pass.setViewport(viewport.x, viewport.y, viewport.width, viewport.height, 0, focalLength / (focalLength + pixels));
}

function drawOutlines(encoding: ViewEncoder, apertures: readonly PlannedView[], pipeline: 'shield' | 'unshield'): void {
  for (const aperture of apertures) encoding.drawOutline(pipeline, aperture);
}

function opaquePipeline({ outfit, isSliced }: Look, clipping: ExitClipping, output: Output): GPURenderPipeline {
  const { pipelines, alphaMode, isDoubleSided } = outfit;
  if (output === 'distances') return pipelines.measure;
  if (isSliced || alphaMode === 'mask' || clipping === 'fragments') return pipelines.cut;
  return isDoubleSided ? pipelines.wholeTwoSided : pipelines.whole;
}
