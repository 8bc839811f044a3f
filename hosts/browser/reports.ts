import { type Control, type ControlSink, Input } from '../../components/input.ts';
import { resource } from '../../engine/ecs/resource.ts';
import type { World } from '../../engine/ecs/world.ts';

/** The canvas as the page has it. Its sides are in CSS pixels. */
export interface Display {
  width: number;
  height: number;
  pixelRatio: number;
  visible: boolean;
}

export const Display = resource('Display', (): Display => ({ width: 0, height: 0, pixelRatio: 1, visible: true }));

/** All that a page tells a game. Each is plain data, so the game can be on any thread. */
export type Report =
  | { readonly kind: 'press' | 'move'; readonly control: Control; readonly amount: number }
  | { readonly kind: 'releaseAll' }
  | { readonly kind: 'display'; readonly display: Partial<Display> };

export type Reporter = (report: Report) => void;

export function reportControls(report: Reporter): ControlSink {
  return {
    press: (control, amount = 1) => report({ kind: 'press', control, amount }),
    release: (control) => report({ kind: 'press', control, amount: 0 }),
    releaseAll: () => report({ kind: 'releaseAll' }),
    move: (control, amount) => report({ kind: 'move', control, amount }),
  };
}

export function applyReport(world: World, report: Report): void {
  if (report.kind === 'display') Object.assign(world.resource(Display), report.display);
  else if (report.kind === 'releaseAll') world.resource(Input).releaseAll();
  else world.resource(Input)[report.kind](report.control, report.amount);
}
