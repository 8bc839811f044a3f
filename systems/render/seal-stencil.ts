import type { World } from '../../engine/ecs/world.ts';
import { Encoding } from './drawing.ts';
import { Draws } from './view-draws.ts';

/** Hands the view's samples back to its parent with the aperture's own depth, so that glass and apertures behind it stay hidden. */
export function sealStencil(world: World): void {
  const encoding = world.resource(Encoding);
  const { view } = encoding;
  if (!view.parent) return;
  if (world.resource(Draws).of(view).isVeiled) encoding.drawBackdrop('sealVeiled');
  else encoding.drawOutline('seal');
  encoding.pass.setStencilReference(view.parent.depth);
}
