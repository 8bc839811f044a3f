import { type Note, TravelerMemory } from '../../components/memory.ts';
import type { World } from '../../engine/ecs/world.ts';
import { Journeys } from './journey.ts';

/** Where a traveler is does not say that its tail is still back through a one-way link, nor that it came round from behind. */
export function noteJourneys(world: World, note: Note): void {
  for (const { traveler, approaches } of world.resource(Journeys).byEntity.values()) {
    const touched = [...approaches].filter(([, { isClear }]) => !isClear);
    const listed = touched.map(([opening, { entry }]) => ({ aperture: opening.entity, entry: entry?.entity ?? null }));
    if (listed.length > 0 && !world.has(traveler, TravelerMemory)) note(traveler, TravelerMemory, { approaches: listed });
  }
}
