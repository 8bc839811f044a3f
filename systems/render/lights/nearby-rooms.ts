import { PortalLink } from '../../../components/portal.ts';
import { type Entity, NO_ENTITY } from '../../../engine/ecs/entity.ts';
import type { World } from '../../../engine/ecs/world.ts';
import { empty } from '../../../engine/pool.ts';
import type { Opening } from '../../portals/opening.ts';
import { Openings } from '../../portals/openings.ts';
import { Plan } from '../../portals/plan.ts';

/** The rooms from which light can get into sight. However many others there are, they cost nothing. */
export class NearbyRooms {
  /** For each, the fewest apertures that its light must pass to get there. Those in sight come first. */
  readonly hopsToSight = new Map<Entity, number>();
  readonly #world: World;
  readonly #inSight: Entity[] = [];
  readonly #seenNow: Entity[] = [];

  constructor(world: World) {
    this.#world = world;
  }

  get inSight(): readonly Entity[] {
    return this.#inSight;
  }

  /** Notes the rooms of this frame's views, and returns whether they differ from the last one's. */
  look(): boolean {
    const seen = this.#seenNow;
    let hasChanged = false;
    empty(seen);
    for (const view of this.#world.resource(Plan).views) {
      const room = view.room ?? NO_ENTITY;
      if (seen.includes(room)) continue;
      seen.push(room);
      hasChanged ||= this.hopsToSight.get(room) !== 0;
    }
    if (!hasChanged && seen.length === this.#inSight.length) return false;
    this.#inSight.splice(0, Infinity, ...seen);
    return true;
  }

  spread(mostHops: number): void {
    const { drawn, byEntity } = this.#world.resource(Openings);
    this.hopsToSight.clear();
    for (const room of this.#inSight) this.hopsToSight.set(room, 0);
    for (const [room, hops] of this.hopsToSight) {
      if (hops === mostHops) return;
      for (const exit of drawn.in(room)) {
        this.#admit(exit.passage?.exit, exit, hops + 1);
        for (const entry of this.#world.sources(exit.entity, PortalLink)) this.#admit(byEntity.get(entry), exit, hops + 1);
      }
    }
  }

  #admit(entry: Opening | undefined, exit: Opening, hops: number): void {
    if (entry?.exitAt('drawn') === exit && !this.hopsToSight.has(entry.drawn.room)) this.hopsToSight.set(entry.drawn.room, hops);
  }
}
