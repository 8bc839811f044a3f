import type { Quality } from './tiers.ts';

/** Shares of what the game asked for, from all of it downwards. What is least missed goes first: the smallest views, then sharpness. */
export const RUNGS: readonly Quality[] = [
  { samples: 1, resolution: 1, shadowSize: 1, maxShadowTiles: 1, maxDepth: 1, maxViews: 1 },
  { samples: 1, resolution: 1, shadowSize: 1, maxShadowTiles: 1, maxDepth: 0.5, maxViews: 0.5 },
  { samples: 1, resolution: 0.85, shadowSize: 0.5, maxShadowTiles: 1, maxDepth: 0.5, maxViews: 0.5 },
  { samples: 0.25, resolution: 0.85, shadowSize: 0.5, maxShadowTiles: 1, maxDepth: 0.5, maxViews: 0.5 },
  { samples: 0.25, resolution: 0.7, shadowSize: 0.5, maxShadowTiles: 1, maxDepth: 0.25, maxViews: 0.25 },
  { samples: 0.25, resolution: 0.6, shadowSize: 0.5, maxShadowTiles: 0.5, maxDepth: 0.25, maxViews: 0.125 },
  { samples: 0.25, resolution: 0.5, shadowSize: 0.25, maxShadowTiles: 0.25, maxDepth: 0.125, maxViews: 0.0625 },
];

/** No rung goes below these, at which the next few rooms still show, unless the game itself has. */
const FLOORS: Quality = { samples: 1, resolution: 0.25, shadowSize: 256, maxShadowTiles: 6, maxDepth: 3, maxViews: 8 };

export const SETTINGS = Object.keys(FLOORS) as (keyof Quality)[];

export function onRung(asked: Quality, rung: number): Quality {
  const lowered = { ...asked };
  for (const name of SETTINGS) {
    const share = asked[name] * RUNGS[rung][name];
    lowered[name] = Math.min(Math.max(name === 'resolution' ? share : Math.round(share), FLOORS[name]), asked[name]);
  }
  return lowered;
}
