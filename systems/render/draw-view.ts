import { runSchedule } from '../../engine/app/schedules.ts';
import type { World } from '../../engine/ecs/world.ts';
import { DrawOpaque, DrawTransparent, DrawView, Encoding } from './drawing.ts';
import { drawBackings, drawBlended, drawOpaqueMeshes } from './meshes/draw-meshes.ts';
import { Draws } from './view-draws.ts';

/** A camera's own view has no mask to clear it, so its background goes last, and only where nothing else has. */
export function drawOpaque(world: World): void {
  const encoding = world.resource(Encoding);
  drawOpaqueMeshes(world);
  drawBackings(world);
  encoding.lendTo(DrawOpaque);
  const isCleared = encoding.output === 'picture' && world.resource(Draws).of(encoding.view).clearColor;
  if (!encoding.view.parent && !isCleared) encoding.drawOutline('backdrop', 0);
}

/** An aperture that was refused a view needs no stencil: it is a plain surface in the colour of its destination's background. */
export function drawChildViews(world: World): void {
  const encoding = world.resource(Encoding);
  const { view } = encoding;
  for (const child of view.children) {
    encoding.view = child;
    if (child.refusal) encoding.drawOutline('flat', view.depth);
    else runSchedule(world, DrawView);
  }
  encoding.view = view;
}

export function drawTransparent(world: World): void {
  const encoding = world.resource(Encoding);
  if (encoding.output === 'picture') drawBlended(world);
  encoding.lendTo(DrawTransparent);
}
