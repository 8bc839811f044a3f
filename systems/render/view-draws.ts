import { resource } from '../../engine/ecs/resource.ts';
import { openPlane, type Plane } from '../../engine/math/plane.ts';
import type { PlannedView } from '../portals/planned-view.ts';
import type { Backing } from './meshes/backings.ts';
import type { Look } from './meshes/batches.ts';
import type { Translucent } from './translucents.ts';
import type { ExitClipping } from './view-depth.ts';

/** One instanced draw: a run of the frame's visible instances, or of a translucent thing's own items. */
interface Draw<Subject> {
  look: Subject;
  first: number;
  count: number;
}

/** Draws in order. It keeps its entries from frame to frame, so only the first `length` count. */
export class DrawList<Subject = Look> {
  readonly draws: Draw<Subject>[] = [];
  length = 0;

  add(look: Subject, first: number, count: number): void {
    if (count === 0) return;
    const last = this.length > 0 ? this.draws[this.length - 1] : undefined;
    if (last?.look === look && last.first + last.count === first) {
      last.count += count;
      return;
    }
    this.draws[this.length] ??= { look, first, count };
    const draw = this.draws[this.length++];
    draw.look = look;
    draw.first = first;
    draw.count = count;
  }
}

/** Everything that has been decided about drawing one view, so that encoding it decides nothing. */
export class ViewDraws {
  clipping: ExitClipping = 'none';
  readonly depthRow: Plane = openPlane();
  /** Whether fog or a fade lies over the view when it is sealed. */
  isVeiled = false;
  /** Whether anything is drawn after it: a veil, another aperture, or the glass of a view through which it is seen. */
  isFollowed = false;
  /** Whether any light in its room has a gate or a shadow. */
  hasObstacles = false;
  firstMaskVertex = 0;
  maskVertices = 0;
  readonly backings: Backing[] = [];
  readonly opaque = new DrawList();
  readonly blended = new DrawList<Look | Translucent>();
}

class ViewDrawsPool {
  readonly #pool: ViewDraws[] = [];

  of({ index }: PlannedView): ViewDraws {
    while (this.#pool.length <= index) this.#pool.push(new ViewDraws());
    return this.#pool[index];
  }
}

export const Draws = resource('Draws', () => new ViewDrawsPool());
