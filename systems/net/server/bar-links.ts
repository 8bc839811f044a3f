import { Holding } from '../../../components/character.ts';
import type { Entity } from '../../../engine/ecs/entity.ts';
import type { World } from '../../../engine/ecs/world.ts';
import { currentHolds, loseHold } from '../../characters/holds.ts';
import { Simulation } from '../../physics/simulation.ts';
import { Journeys } from '../../portals/journey.ts';

/** Makes denied apertures as solid for an avatar, and for what it holds, as whatever lies behind them. */
export class Bars {
  #barred: readonly Entity[] = [];

  /** Call it before each step. By avatar, the entries that are denied to it. */
  apply(world: World, denials: ReadonlyMap<Entity, readonly Entity[]>): void {
    const wanted = new Map(denials);
    for (const [avatar, denied] of denials) {
      const hold = world.has(avatar, Holding) ? currentHolds(world).get(avatar) : undefined;
      if (hold?.route.some(({ entry }) => denied.includes(entry))) loseHold(world, hold);
      else if (hold && !wanted.has(hold.body)) wanted.set(hold.body, denied);
    }
    for (const traveler of this.#barred) if (!wanted.has(traveler)) bar(world, traveler, []);
    for (const [traveler, denied] of wanted) bar(world, traveler, denied);
    this.#barred = [...wanted.keys()];
  }
}

function bar(world: World, traveler: Entity, denied: readonly Entity[]): void {
  const journey = world.resource(Journeys).byEntity.get(traveler);
  if (!journey || journey.barred.join() === denied.join()) return;
  journey.barred = denied;
  const body = world.resource(Simulation).bodies.get(traveler);
  if (body) world.resource(Simulation).disturb(body);
}
