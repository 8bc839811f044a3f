// How a feature gets what it blends sorted among a view's glass.
import { deviceResource } from '../../engine/gpu/device-resource.ts';
import { Pool } from '../../engine/pool.ts';
import type { PlannedView } from '../portals/planned-view.ts';
import type { Look } from './meshes/batches.ts';

export interface Translucent {
  /** Draws a run of its own items into the view that `Encoding` has reached. It sets its own pipeline, buffers and group 1. */
  draw(first: number, count: number): void;
}

class Pane {
  subject!: Look | Translucent;
  /** An instance's slot, or whatever number a translucent thing knows its item by. */
  item = 0;
  distance = 0;
}

/** What one view blends. */
export class Panes {
  readonly #pool = new Pool(() => new Pane());
  readonly #sorted: Pane[] = [];

  get count(): number {
    return this.#pool.count;
  }

  /** `distance` is from the eye, in the room's metres. Items that end up in a row, and are numbered in a row, share a draw. */
  add(subject: Look | Translucent, distance: number, item: number): void {
    const pane = this.#pool.add();
    pane.subject = subject;
    pane.item = item;
    pane.distance = distance;
  }

  clear(): void {
    this.#pool.count = 0;
  }

  sort(): void {
    this.#sorted.length = this.count;
    for (let i = 0; i < this.count; i++) this.#sorted[i] = this.#pool.at(i);
    if (this.count > 1) this.#sorted.sort(farthestFirst);
  }

  at(place: number): Readonly<Pane> {
    return this.#sorted[place];
  }
}

function farthestFirst(a: Pane, b: Pane): number {
  return b.distance - a.distance || a.item - b.item;
}

/** Each is asked, for every view, to add what it has in sight there. */
export const TranslucentSources = deviceResource('TranslucentSources', (): ((view: PlannedView, panes: Panes) => void)[] => []);
