import type { Plugin } from '../engine/app/app.ts';
import { assetPlugin } from '../systems/assets/plugin.ts';
import { firstPersonPlugin } from '../systems/first-person/plugin.ts';
import { portalPlugin } from '../systems/portals/plugin.ts';
import { shapePlugin } from '../systems/shapes/plugin.ts';

/** Everything that needs no DOM and no GPU: assets, transforms, shapes, portals and their view plan, input and the walker. */
export const corePlugins: readonly Plugin[] = [assetPlugin, portalPlugin, shapePlugin, firstPersonPlugin];
