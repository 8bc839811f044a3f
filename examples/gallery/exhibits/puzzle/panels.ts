import { component, field } from 'transom-engine';
import { tiles } from '../../kit/finishes.ts';
import type { Site } from '../../kit/site.ts';

/** Takes a portal. One that `snaps` holds it in its middle, and carries it wherever it goes. */
export const Panel = component('gallery:Panel', { snaps: field.boolean(false) });

/** A panel stands proud of its wall, so a portal that would overhang the edge does not fit. */
export const PANEL_DEPTH = 0.1;

/** Centred on the site, and facing +Z. */
export function panel(site: Site, width: number, height: number, { snaps = false } = {}): void {
  site.world.add(site.box([0, 0, PANEL_DEPTH / 2], [width, height, PANEL_DEPTH], tiles('#ffffff', 1, 0.4)), Panel({ snaps }));
}
