import type { World } from '../../engine/ecs/world.ts';
import { Encoding } from './drawing.ts';

/** Claims for the view those samples of its parent's where nothing hides the aperture, and clears them to its background. */
export function maskStencil(world: World): void {
  const encoding = world.resource(Encoding);
  const { parent, depth } = encoding.view;
  if (!parent) return;
  encoding.drawOutline('mark', parent.depth);
  encoding.drawOutline('clear', depth);
}
