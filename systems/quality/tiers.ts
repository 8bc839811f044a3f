import { Resolution } from '../../components/camera.ts';
import { LightBudget } from '../../components/light.ts';
import { ViewBudget } from '../../components/view.ts';
import { invalidValue } from '../../engine/ecs/schema.ts';
import type { World } from '../../engine/ecs/world.ts';
import { TransomError } from '../../engine/error.ts';

/** The settings that trade the picture for time, and may change in play. */
export interface Quality {
  /** 1, or 4 for as many as the renderer was loaded with. */
  readonly samples: number;
  readonly resolution: number;
  readonly shadowSize: number;
  readonly maxShadowTiles: number;
  readonly maxDepth: number;
  readonly maxViews: number;
}

/** "high" is the engine's defaults. */
export const QUALITY_TIERS = {
  low: { samples: 1, resolution: 0.67, shadowSize: 512, maxShadowTiles: 12, maxDepth: 6, maxViews: 16 },
  medium: { samples: 4, resolution: 0.85, shadowSize: 512, maxShadowTiles: 24, maxDepth: 16, maxViews: 48 },
  high: { samples: 4, resolution: 1, shadowSize: 1024, maxShadowTiles: 36, maxDepth: 32, maxViews: 128 },
  ultra: { samples: 4, resolution: 1, shadowSize: 2048, maxShadowTiles: 48, maxDepth: 128, maxViews: 512 },
} as const;

/** The settings now in force, in the form that `setQuality` takes. */
export function qualityOf(world: World): Quality {
  const { shadowSize, maxShadowTiles } = world.resource(LightBudget);
  const { maxDepth, maxViews } = world.resource(ViewBudget);
  const { scale, multisampled } = world.resource(Resolution);
  return { samples: multisampled ? 4 : 1, resolution: scale, shadowSize, maxShadowTiles, maxDepth, maxViews };
}

/** Takes a tier's name, or any of its settings. If one is refused, none is changed. */
export function setQuality(world: World, quality: keyof typeof QUALITY_TIERS | Partial<Quality>): void {
  const former = qualityOf(world);
  const wanted = { ...former, ...settingsOf(quality) };
  if (wanted.samples !== 1 && wanted.samples !== 4) throw new TransomError(invalidValue('samples', wanted.samples, '1 or 4'));
  try {
    apply(world, wanted);
  } catch (error) {
    apply(world, former);
    throw error;
  }
}

function settingsOf(quality: string | Partial<Quality>): Partial<Quality> {
  if (typeof quality === 'string' && Object.hasOwn(QUALITY_TIERS, quality)) return QUALITY_TIERS[quality as keyof typeof QUALITY_TIERS];
  if (typeof quality !== 'object' || quality === null) {
    throw new TransomError(invalidValue('quality', quality, `one of ${Object.keys(QUALITY_TIERS).join(', ')}`));
  }
  const stray = Object.keys(quality).find((name) => !Object.hasOwn(QUALITY_TIERS.high, name));
  if (stray) throw new TransomError(invalidValue('A setting of quality', stray, `one of ${Object.keys(QUALITY_TIERS.high).join(', ')}`));
  return Object.fromEntries(Object.entries(quality).filter(([, value]) => value !== undefined));
}

function apply(world: World, { samples, resolution, shadowSize, maxShadowTiles, maxDepth, maxViews }: Quality): void {
  world.configure(Resolution, { scale: resolution, multisampled: samples > 1 });
  world.configure(LightBudget, { shadowSize, maxShadowTiles });
  world.configure(ViewBudget, { maxDepth, maxViews });
}
