import { SoundBudget, SoundMix } from '../../components/audio.ts';
import { LEVEL_COMPONENTS, SAVE_COMPONENTS } from '../../components/catalog.ts';
import { LightBudget } from '../../components/light.ts';
import { Streaming } from '../../components/streaming.ts';
import { ViewBudget } from '../../components/view.ts';
import { Registry } from '../../engine/app/registry.ts';
import { Timing } from '../../engine/app/time.ts';
import type { ComponentType } from '../../engine/ecs/component.ts';
import type { Settings } from '../../engine/ecs/resource.ts';
import type { World } from '../../engine/ecs/world.ts';

/** The version of the level format that this engine reads. */
export const LEVEL_FORMAT = 1;

/** What a level's `resources` may set. */
export const LEVEL_SETTINGS: readonly Settings[] = [ViewBudget, LightBudget, SoundBudget, SoundMix, Streaming, Timing];

/** The engine's components, then those that the game has registered. */
export function levelComponents(world?: World): ComponentType[] {
  const registered = [...(world?.resource(Registry).values() ?? [])];
  return [...LEVEL_COMPONENTS, ...SAVE_COMPONENTS, ...registered.filter((type): type is ComponentType => type.kind !== 'settings')];
}

/** Likewise, for settings. */
export function levelSettings(world: World): Settings[] {
  return [...LEVEL_SETTINGS, ...[...world.resource(Registry).values()].filter((type): type is Settings => type.kind === 'settings')];
}
