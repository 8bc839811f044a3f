import type { World } from '../../engine/ecs/world.ts';
import { Encoding } from './drawing.ts';

/** Claims for the view those samples of its parent's where nothing hides the aperture, and clears them to its background. */
export function maskStencil(world: World): void {
  const encoding = world.resource(Encoding);
  if (encoding.view.parent) encoding.drawOutline('mark');
  encoding.pass.setStencilReference(encoding.view.depth);
  encoding.drawBackdrop('clear');
}
