import type { World } from '../../engine/ecs/world.ts';
import type { PlannedView } from '../portals/planned-view.ts';
import { DrawTransparent, Encoding } from './drawing.ts';
import { Draws } from './view-draws.ts';

/** Hands the view's samples back to its parent with the aperture's own depth, so that glass and apertures behind it stay hidden. */
export function sealStencil(world: World): void {
  const encoding = world.resource(Encoding);
  const { view } = encoding;
  if (isSealed(world, view)) encoding.drawOutline(world.resource(Draws).of(view).isVeiled ? 'sealVeiled' : 'seal', view.depth);
}

/** A view after which nothing more is drawn can be left as it is, which spares every view of a plain corridor. */
function isSealed(world: World, view: PlannedView): boolean {
  if (!view.parent) return false;
  return world.resource(Draws).of(view).isFollowed || world.resource(Encoding).isLentTo(DrawTransparent);
}
