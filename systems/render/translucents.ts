// How a feature gets what it blends sorted among a view's glass.
import { resource } from '../../engine/ecs/resource.ts';
import type { PlannedView } from '../portals/planned-view.ts';
import type { Look } from './meshes/batches.ts';

export interface Translucent {
  /** Draws a run of its own items into the view that `Encoding` has reached. It sets its own pipeline, buffers and group 1. */
  draw(first: number, count: number): void;
}

interface Pane {
  subject: Look | Translucent;
  /** An instance's slot, or whatever number a translucent thing knows its item by. */
  item: number;
  distance: number;
}

/** What one view blends. The entries are kept from view to view, so only the first `count` count. */
export class Panes {
  count = 0;
  readonly #pool: Pane[] = [];
  readonly #sorted: Pane[] = [];

  /** `distance` is from the eye, in the room's metres. Items that end up in a row, and are numbered in a row, share a draw. */
  add(subject: Look | Translucent, distance: number, item: number): void {
    this.#pool[this.count] ??= { subject, item, distance };
    const pane = this.#pool[this.count++];
    pane.subject = subject;
    pane.item = item;
    pane.distance = distance;
  }

  sort(): void {
    this.#sorted.length = this.count;
    for (let i = 0; i < this.count; i++) this.#sorted[i] = this.#pool[i];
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
export const TranslucentSources = resource('TranslucentSources', (): ((view: PlannedView, panes: Panes) => void)[] => []);
