import { Counters } from '../../components/stats.ts';
import { type Refusal, ViewBudget } from '../../components/view.ts';
import { runSchedule } from '../../engine/app/schedules.ts';
import type { ValuesOf } from '../../engine/ecs/schema.ts';
import type { World } from '../../engine/ecs/world.ts';
import { clamp } from '../../engine/math/vector.ts';
import { Plan, PlanView } from './plan.ts';
import type { PlannedView } from './planned-view.ts';

type Budget = ValuesOf<typeof ViewBudget.fields>;

/** A view that was granted in the last frame counts as this much larger, so two of nearly one size do not take turns. */
const INCUMBENCY = 1.25;

/** Beyond this ratio of a room's metres to the viewer's, squared distances overflow the GPU's floats. */
const WIDEST_SCALE = 1e12;

/** Grants views, largest first, and plans what lies beyond each, until every aperture in sight has an answer. */
export function scheduleViews(world: World): void {
  const plan = world.resource(Plan);
  const budget = world.resource(ViewBudget);
  const stats = world.resource(Counters);
  stats.depth = 0;
  for (const root of plan.roots) grant(world, root);
  for (let view = plan.waiting.pop(); view; view = plan.waiting.pop()) {
    view.refusal = refusalOf(view, budget, plan.views.length);
    view.fade = view.refusal ? 1 : fadeOf(view, budget);
    if (view.refusal) continue;
    stats.depth = Math.max(stats.depth, view.depth);
    grant(world, view);
  }
  stats.views = plan.views.length;
  stats.flatApertures = plan.count - plan.views.length;
}

function grant(world: World, view: PlannedView): void {
  const plan = world.resource(Plan);
  plan.views.push(view);
  plan.current = view;
  view.fitVolume();
  runSchedule(world, PlanView);
  for (const child of view.children) {
    child.earlier = counterpartOf(child, view.earlier);
    child.priority = child.share * (child.earlier?.refusal === null ? INCUMBENCY : 1);
    plan.waiting.push(child);
  }
}

function counterpartOf(view: PlannedView, earlierParent: PlannedView | undefined): PlannedView | undefined {
  if (earlierParent) for (const earlier of earlierParent.children) if (earlier.aperture === view.aperture) return earlier;
  return undefined;
}

function refusalOf(view: PlannedView, budget: Budget, granted: number): Refusal | null {
  const { scale } = view.eye;
  if (view.exit === null) return 'not-ready';
  if (view.depth > budget.maxDepth || scale > WIDEST_SCALE || scale < 1 / WIDEST_SCALE) return 'too-deep';
  if (view.distance >= (budget.maxDistance ?? Infinity)) return 'too-far';
  if (view.priority < budget.minShare) return 'too-small';
  return granted >= budget.maxViews ? 'over-budget' : null;
}

function fadeOf({ distance }: PlannedView, { maxDistance, fadeDistance }: Budget): number {
  if (maxDistance === null || fadeDistance === 0) return 0;
  // An aperture must be clear by the time it is reached, or crossing it would show.
  return clamp(1 - (maxDistance - distance) / Math.min(fadeDistance, maxDistance), 0, 1);
}
