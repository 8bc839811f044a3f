import { Occupants } from '../../components/wiring.ts';
import { componentValue } from '../../engine/ecs/component.ts';
import type { Entity } from '../../engine/ecs/entity.ts';
import type { World } from '../../engine/ecs/world.ts';

/** A traveler has come into a trigger or a gateway, or left it. */
export interface Change {
  readonly source: Entity;
  /** `null` for one that a save left out. */
  readonly traveler: Entity | null;
  /** How much of the step had gone. */
  readonly time: number;
  /** What follows, besides that the occupants change. */
  readonly effect: 'enter' | 'leave' | 'send' | 'note' | 'forget';
}

const NOBODY: readonly never[] = [];

export function occupantsOf(world: World, source: Entity): readonly (Entity | null)[] {
  return world.has(source, Occupants) ? world.columns(Occupants).travelers[source] : NOBODY;
}

export function setOccupant(world: World, source: Entity, traveler: Entity | null, isInside: boolean): void {
  const travelers = [...occupantsOf(world, source).filter((other) => other !== traveler), ...(isInside ? [traveler] : [])];
  if (travelers.length > 0) world.add(source, componentValue(Occupants, { travelers }));
  else world.remove(source, Occupants);
}
