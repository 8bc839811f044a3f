import { deviceResource } from '../../engine/gpu/device-resource.ts';
import { openPlane, type Plane } from '../../engine/math/plane.ts';
import { Pool } from '../../engine/pool.ts';
import type { PlannedView } from '../portals/planned-view.ts';
import type { Backing } from './meshes/backings.ts';
import type { Look } from './meshes/batches.ts';
import type { Translucent } from './translucents.ts';
import type { ExitClipping } from './view-depth.ts';

/** One instanced draw: a run of the frame's visible instances, or of a translucent thing's own items. */
class Draw<Subject> {
  look!: Subject;
  first = 0;
  count = 0;
}

/** Draws in order. */
export class DrawList<Subject = Look> extends Pool<Draw<Subject>> {
  constructor() {
    super(() => new Draw());
  }

  /** A run that carries on from the last one joins its draw. */
  addRun(look: Subject, first: number, count: number): void {
    if (count === 0) return;
    const last = this.count > 0 ? this.at(this.count - 1) : undefined;
    if (last?.look === look && last.first + last.count === first) {
      last.count += count;
      return;
    }
    const draw = this.add();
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
  /** Of a camera's own view: its background, if clearing the picture to that is all the backdrop it needs. */
  clearColor?: Float32Array;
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

export const Draws = deviceResource('Draws', () => new ViewDrawsPool());
