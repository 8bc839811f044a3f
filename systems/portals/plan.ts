import TinyQueue from 'tinyqueue';
import type { ViewTree } from '../../components/view.ts';
import { schedule, systemSet } from '../../engine/app/system.ts';
import type { Entity } from '../../engine/ecs/entity.ts';
import { resource } from '../../engine/ecs/resource.ts';
import { empty } from '../../engine/pool.ts';
import type { Opening } from './opening.ts';
import { PlannedView } from './planned-view.ts';

/** Runs once for each view that is granted, to find the views that lie beyond it. */
export const PlanView = schedule('PlanView');
export const SelectVisible = systemSet('SelectVisible');
export const TransformCamera = systemSet('TransformCamera');

/** The frame's views, and the state that the `PlanView` systems hand to each other. */
export class ViewPlan implements ViewTree {
  roots: PlannedView[] = [];
  readonly views: PlannedView[] = [];
  /** The last frame's tree stays whole while this one is planned, which is why there are two pools. */
  earlierRoots: PlannedView[] = [];
  /** The view that `PlanView` is running for, and the apertures that it may see. */
  current!: PlannedView;
  readonly visible: Opening[] = [];
  readonly waiting = new TinyQueue<PlannedView>([], (a, b) => b.priority - a.priority || a.index - b.index);
  /** Views in sight, refused ones included. */
  count = 0;
  /** A tool's camera, which draws in place of all the game's without changing them. */
  soleCamera: Entity | null = null;
  #pool: PlannedView[] = [];
  #earlierPool: PlannedView[] = [];

  restart(): void {
    [this.#pool, this.#earlierPool] = [this.#earlierPool, this.#pool];
    [this.roots, this.earlierRoots] = [this.earlierRoots, this.roots];
    empty(this.roots);
    empty(this.views);
    this.count = 0;
  }

  viewAt(index: number): PlannedView {
    return this.#pool[index];
  }

  /** A view to fill in. It joins the plan only if `keep` is called before the next one is asked for. */
  draft(): PlannedView {
    this.#pool[this.count] ??= new PlannedView(this.count);
    const view = this.#pool[this.count];
    empty(view.children);
    view.refusal = null;
    return view;
  }

  keep(): void {
    this.count++;
  }
}

export const Plan = resource('Plan', () => new ViewPlan());
