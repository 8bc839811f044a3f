import { Resolution } from '../../components/camera.ts';
import { LightBudget } from '../../components/light.ts';
import { ViewBudget } from '../../components/view.ts';
import { invalidValue } from '../../engine/ecs/schema.ts';
import type { World } from '../../engine/ecs/world.ts';
import { TransomError } from '../../engine/error.ts';

/** The settings that trade the picture for time, and may change in play. */
export interface Quality {
  readonly resolution: number;
  readonly shadowSize: number;
  readonly maxShadowTiles: number;
  readonly maxDepth: number;
  readonly maxViews: number;
}

/** `samples` is for the renderer's options, as pipelines are compiled for one count. "high" is the engine's defaults. */
export const QUALITY_TIERS = {
  low: { samples: 1, resolution: 0.67, shadowSize: 512, maxShadowTiles: 12, maxDepth: 6, maxViews: 16 },
  medium: { samples: 4, resolution: 0.85, shadowSize: 512, maxShadowTiles: 24, maxDepth: 16, maxViews: 48 },
  high: { samples: 4, resolution: 1, shadowSize: 1024, maxShadowTiles: 36, maxDepth: 32, maxViews: 128 },
  ultra: { samples: 4, resolution: 1, shadowSize: 2048, maxShadowTiles: 48, maxDepth: 128, maxViews: 512 },
} as const;

export function qualityOf(world: World): Quality {
  const { shadowSize, maxShadowTiles } = world.resource(LightBudget);
  const { maxDepth, maxViews } = world.resource(ViewBudget);
  return { resolution: world.resource(Resolution).scale, shadowSize, maxShadowTiles, maxDepth, maxViews };
}

/** Takes a tier's name, or any of its settings. */
export function setQuality(world: World, quality: keyof typeof QUALITY_TIERS | Partial<Quality>): void {
  if (typeof quality !== 'object' && !Object.hasOwn(QUALITY_TIERS, quality)) {
    throw new TransomError(invalidValue('quality', quality, `one of ${Object.keys(QUALITY_TIERS).join(', ')}`));
  }
  const wanted = { ...qualityOf(world), ...(typeof quality === 'object' ? quality : QUALITY_TIERS[quality]) };
  world.configure(Resolution, { scale: wanted.resolution });
  world.configure(LightBudget, { shadowSize: wanted.shadowSize, maxShadowTiles: wanted.maxShadowTiles });
  world.configure(ViewBudget, { maxDepth: wanted.maxDepth, maxViews: wanted.maxViews });
}
