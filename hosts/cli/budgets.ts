import { type Refusal, ViewBudget, ViewTree } from '../../components/view.ts';
import { Warn } from '../../engine/app/warnings.ts';
import type { World } from '../../engine/ecs/world.ts';

export interface BudgetFlags {
  readonly maxDepth?: number;
  readonly maxViews?: number;
  readonly minShare?: number;
}

/** Whoever asks for a depth means to reach it, so the other defaults give way. Call this before a game or level sets its own. */
export function makeRoomForDepth(world: World, { maxDepth }: BudgetFlags): void {
  if (maxDepth !== undefined) world.configure(ViewBudget, { maxViews: world.resource(ViewBudget).maxViews + maxDepth, minShare: 0 });
}

export function applyBudgetFlags(world: World, flags: BudgetFlags): void {
  const budget = world.resource(ViewBudget);
  const { maxDepth = budget.maxDepth, maxViews = budget.maxViews, minShare = budget.minShare } = flags;
  world.configure(ViewBudget, { maxDepth, maxViews, minShare });
}

/** Says so if, in the latest frame, a budget that the caller did not name kept a view from the depth that they did. */
export function warnIfDepthWasCut(world: World, flags: BudgetFlags): void {
  if (flags.maxDepth === undefined) return;
  const { maxViews, minShare } = world.resource(ViewBudget);
  const refusals = new Set<Refusal | null>(world.resource(ViewTree).views.flatMap((view) => view.children.map((child) => child.refusal)));
  const warn = (budget: string, fix: string): void => {
    world.resource(Warn)({ code: 'depth-cut', message: `${budget} left apertures flat before --max-depth did.`, fix });
  };
  if (flags.maxViews === undefined && refusals.has('over-budget')) warn(`The budget of ${maxViews} views`, 'Raise --max-views.');
  if (flags.minShare === undefined && minShare > 0 && refusals.has('too-small')) warn(`A least share of ${minShare}`, 'Lower --min-share.');
}
