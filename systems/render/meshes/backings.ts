// A wall that passes close by the eye is cut by the near plane, and the rasteriser then extrapolates its depth from corners that
// are far off the screen. No bias covers that error. So where such a wall backs an aperture, the opening is stencilled out of it.
import { heightAbove, mapPlane, openPlane } from '../../../engine/math/plane.ts';
import { put3, vector3 } from '../../../engine/math/vector.ts';
import type { PlannedView } from '../../portals/planned-view.ts';
import { OVERLAP } from '../view-depth.ts';
import type { Batch, Look } from './batches.ts';
import { type Bunch, RADIUS, SPHERE_LANES } from './bunch.ts';
import type { InstanceTable } from './instance-table.ts';

/** An instance that lies just behind some of a view's apertures, and so is hidden wherever they are. */
export interface Backing {
  readonly look: Look;
  readonly slot: number;
  readonly apertures: readonly PlannedView[];
  /** Whether it touches the plane of one, where it competes with whatever frames the opening. */
  readonly isFlush: boolean;
  /** Its place among the frame's visible instances. */
  first: number;
}

/** In radii of its bounding sphere: how shallow an instance's centre must be in the view, and how near it must come to the plane. */
const SUSPECT = { depth: 2, gap: 1 / 16 };

/** As a share of the radius, what 32-bit axes may be off by. */
const ROUNDING = 2 ** -21;

const EYE_PLANE = Float64Array.of(0, 0, -1, 0);

export class BackingFinder {
  readonly #instances: InstanceTable;
  readonly #eyePlane = openPlane();
  readonly #plane = openPlane();
  readonly #centre = vector3();
  #view!: PlannedView;

  constructor(instances: InstanceTable) {
    this.#instances = instances;
  }

  lookFrom(view: PlannedView): void {
    this.#view = view;
    mapPlane(view.eye, EYE_PLANE, this.#eyePlane);
  }

  mayFindIn(bunch: Bunch): boolean {
    return this.#view.children.length > 0 && bunch.heightAbove(this.#eyePlane, -1) <= SUSPECT.depth * bunch.mostRadius;
  }

  /** The instance as a backing, if it backs any of the view's apertures and its depth cannot be trusted. */
  find(look: Batch, place: number): Backing | undefined {
    const { spheres } = look;
    const at = place * SPHERE_LANES;
    const slot = look.slots[place];
    const radius = spheres[at + RADIUS];
    const { eye, children } = this.#view;
    if (
      children.length === 0 ||
      heightAbove(this.#eyePlane, put3(spheres[at], spheres[at + 1], spheres[at + 2], this.#centre)) > SUSPECT.depth * radius
    )
      return undefined;
    const tolerance = (OVERLAP / 2) * eye.scale + ROUNDING * radius;
    let apertures: PlannedView[] | undefined;
    let isFlush = false;
    for (const child of children) {
      const behind = mapPlane(eye, child.exitPlane, this.#plane);
      const gap = heightAbove(behind, this.#centre) - this.#instances.reachAlong(slot, behind);
      if (gap < -tolerance || gap > SUSPECT.gap * radius) continue;
      apertures ??= [];
      apertures.push(child);
      isFlush ||= gap <= tolerance;
    }
    return apertures && { look, slot, apertures, isFlush, first: 0 };
  }
}
