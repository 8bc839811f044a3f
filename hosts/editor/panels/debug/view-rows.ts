import { Stats } from '../../../../components/stats.ts';
import { type Refusal, type View, ViewTree } from '../../../../components/view.ts';
import type { Entity } from '../../../../engine/ecs/entity.ts';
import type { World } from '../../../../engine/ecs/world.ts';
import { labelIn } from './labels.ts';
import { COUNTS, type Cost, noCost, type ViewCosts } from './view-costs.ts';

export interface ViewRow {
  /** The aperture or, for a camera's own view, its room. */
  readonly subject: Entity | null;
  /** Nothing for a camera's own view. */
  readonly aperture: string | undefined;
  readonly room: string;
  readonly depth: number;
  readonly share: number;
  readonly refusal: Refusal | null;
  readonly cost: Cost | undefined;
}

export interface ViewReport {
  /** Each view, and then those beyond it. */
  readonly rows: readonly ViewRow[];
  readonly total: Cost;
  /** What is no view's: shadows and effects. Nothing until a frame has been measured. */
  readonly rest: Cost | undefined;
}

/** Of the latest frame. */
export function reportViews(world: World, costs: ViewCosts): ViewReport {
  const rowsOf = (view: View): ViewRow[] => {
    const { depth, share, refusal } = view;
    const aperture = view.aperture ? labelIn(world, view.aperture) : undefined;
    const row = {
      subject: view.aperture ?? view.room,
      aperture,
      room: labelIn(world, view.room),
      depth,
      share,
      refusal,
      cost: costs.of(view),
    };
    return [row, ...view.children.flatMap(rowsOf)];
  };
  const rows = world.resource(ViewTree).roots.flatMap(rowsOf);
  const [total, rest] = [noCost(), noCost()];
  for (const count of COUNTS) {
    total[count] = world.resource(Stats)[count];
    rest[count] = rows.reduce((left, { cost }) => left - (cost?.[count] ?? 0), total[count]);
  }
  return { rows, total, rest: rows.some(({ cost }) => cost) ? rest : undefined };
}
