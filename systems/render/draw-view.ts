import { runSchedule } from '../../engine/app/schedules.ts';
import type { World } from '../../engine/ecs/world.ts';
import { DrawOpaque, DrawTransparent, DrawView, Encoding } from './drawing.ts';
import { drawBackings, drawOpaqueMeshes } from './meshes/draw-meshes.ts';

/** A game's own pipelines fit only the picture. */
export function drawOpaque(world: World): void {
  drawOpaqueMeshes(world);
  drawBackings(world);
  if (world.resource(Encoding).output === 'picture') runSchedule(world, DrawOpaque);
}

/** An aperture that was refused a view needs no stencil: it is a plain surface in the colour of its destination's background. */
export function drawChildViews(world: World): void {
  const encoding = world.resource(Encoding);
  const { view } = encoding;
  for (const child of view.children) {
    encoding.focus(child);
    if (child.refusal) encoding.drawBackdrop('flat');
    else runSchedule(world, DrawView);
  }
  if (view.children.length > 0) encoding.focus(view);
}

export function drawTransparent(world: World): void {
  if (world.resource(Encoding).output === 'picture') runSchedule(world, DrawTransparent);
}
