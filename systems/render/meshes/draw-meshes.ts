import type { World } from '../../../engine/ecs/world.ts';
import type { Lens } from '../../portals/planned-view.ts';
import { Encoding } from '../drawing.ts';
import { FrameImages } from '../lights/frame-images.ts';
import type { Output } from '../pipeline-state.ts';
import { Draws, type ViewDraws } from '../view-draws.ts';
import type { Look } from './batches.ts';
import { type MeshEncoder, MeshEncoding } from './mesh-encoder.ts';

/** How far a flush backing yields to the jambs that stand on it. Any more would visibly move the crease where it meets a floor. */
const PUSH_BACK_PIXELS = 1;

const IMAGES_GROUP = 3;

export function drawOpaqueMeshes(world: World): void {
  const { view, output } = world.resource(Encoding);
  const draws = world.resource(Draws).of(view);
  const { opaque } = draws;
  if (opaque.count === 0) return;
  const meshes = beginMeshes(world);
  for (let i = 0; i < opaque.count; i++) {
    const { look, first, count } = opaque.at(i);
    meshes.draw(opaquePipeline(look, draws, output), look, first, count);
  }
}

export function drawBlended(world: World): void {
  const encoding = world.resource(Encoding);
  const { blended } = world.resource(Draws).of(encoding.view);
  for (let i = 0; i < blended.count; i++) {
    const { look, first, count } = blended.at(i);
    encoding.focus();
    if ('draw' in look) look.draw(first, count);
    else if (look.outfit.isDoubleSided) drawBothSides(beginMeshes(world), look, first, count);
    else beginMeshes(world).draw(look.outfit.pipelines.blended, look, first, count);
  }
}

function beginMeshes(world: World): MeshEncoder {
  const encoding = world.resource(Encoding);
  encoding.focus();
  encoding.useSkyOf(encoding.view.room);
  if (encoding.output === 'picture') encoding.state.setGroup(IMAGES_GROUP, world.resource(FrameImages).group);
  return world.resource(MeshEncoding);
}

/** The inside of each shows through its outside, so it goes first. */
function drawBothSides(meshes: MeshEncoder, look: Look, first: number, count: number): void {
  for (let instance = first; instance < first + count; instance++) {
    meshes.draw(look.outfit.pipelines.blended, look, instance, 1, 'inside');
    meshes.draw(look.outfit.pipelines.blended, look, instance, 1);
  }
}

/** Draws each with its apertures lent, for the moment, to the next level of the stencil. */
export function drawBackings(world: World): void {
  const encoding = world.resource(Encoding);
  const { view, output } = encoding;
  const { pass } = encoding.state;
  const draws = world.resource(Draws).of(view);
  for (const { look, first, apertures, isFlush } of draws.backings) {
    for (const aperture of apertures) encoding.drawOutline('shield', view.depth, aperture);
    pushBack(pass, view.lens, isFlush ? PUSH_BACK_PIXELS : 0);
    beginMeshes(world).draw(opaquePipeline(look, draws, output), look, first, 1);
    pushBack(pass, view.lens, 0);
    for (const aperture of apertures) encoding.drawOutline('unshield', view.depth + 1, aperture);
  }
}

/** Depth is the reciprocal of distance, so narrowing its range moves each point away by that many pixels' widths, and moves no edge. */
function pushBack(pass: GPURenderPassEncoder, { viewport, focalLength }: Lens, pixels: number): void {
  pass.setViewport(viewport.x, viewport.y, viewport.width, viewport.height, 0, focalLength / (focalLength + pixels));
}

function opaquePipeline({ outfit, isSliced }: Look, { clipping, hasObstacles }: ViewDraws, output: Output): GPURenderPipeline {
  const { pipelines, alphaMode, isDoubleSided } = outfit;
  if (output === 'distances') return pipelines.measure;
  if (isSliced || alphaMode === 'mask' || clipping === 'fragments') return pipelines.cut;
  if (clipping === 'distances') return isDoubleSided ? pipelines.cut : pipelines[hasObstacles ? 'clipped' : 'clippedOpen'];
  if (hasObstacles) return isDoubleSided ? pipelines.wholeTwoSided : pipelines.whole;
  if (isDoubleSided) return pipelines.openTwoSided;
  return outfit.maps.isEmpty && outfit.geometry.isPlain ? pipelines.bare : pipelines.open;
}
