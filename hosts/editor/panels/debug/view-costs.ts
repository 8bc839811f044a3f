import { Stats } from '../../../../components/stats.ts';
import type { View } from '../../../../components/view.ts';
import { interceptSystems } from '../../../../engine/app/schedules.ts';
import type { System } from '../../../../engine/app/system.ts';
import { Time } from '../../../../engine/app/time.ts';
import type { World } from '../../../../engine/ecs/world.ts';
import { DrawView, Encoding } from '../../../../systems/render/drawing.ts';

export const COUNTS = ['drawCalls', 'instances', 'triangles'] as const;

export type Cost = Record<(typeof COUNTS)[number], number>;

/** Shares out the renderer's own counts among the views that it was encoding as they rose, until it is stopped. */
export class ViewCosts {
  readonly stop: () => void;
  readonly #world: World;
  readonly #costs = new Map<View, Cost>();
  /** The counts as far as they have been shared out. */
  readonly #charged = noCost();
  #frame = -1;
  #view: View | undefined;

  constructor(world: World) {
    this.#world = world;
    this.stop = interceptSystems(world, (system, schedule) => (schedule === DrawView.name ? this.#count(system) : world.run(system)));
  }

  /** In the latest frame, less the views beyond it. Nothing for a view that was not drawn. */
  of(view: View): Cost | undefined {
    return this.#frame === this.#world.resource(Time).frames ? this.#costs.get(view) : undefined;
  }

  #count(system: System): void {
    const { frames } = this.#world.resource(Time);
    if (frames !== this.#frame) this.#costs.clear();
    this.#frame = frames;
    const outer = this.#view;
    this.#turnTo(this.#world.resource(Encoding).view);
    this.#world.run(system);
    this.#turnTo(outer);
  }

  #turnTo(next: View | undefined): void {
    const stats = this.#world.resource(Stats);
    const cost = (this.#view && this.#costs.get(this.#view)) ?? noCost();
    if (this.#view) this.#costs.set(this.#view, cost);
    for (const count of COUNTS) {
      cost[count] += stats[count] - this.#charged[count];
      this.#charged[count] = stats[count];
    }
    this.#view = next;
  }
}

export function noCost(): Cost {
  return { drawCalls: 0, instances: 0, triangles: 0 };
}
