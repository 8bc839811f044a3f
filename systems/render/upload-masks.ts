import type { World } from '../../engine/ecs/world.ts';
import { deviceResource } from '../../engine/gpu/device-resource.ts';
import { OFFSET } from '../../engine/math/plane.ts';
import { Polygon } from '../../engine/math/polygon.ts';
import { clamp } from '../../engine/math/vector.ts';
import { Plan } from '../portals/plan.ts';
import type { Lens, PlannedView } from '../portals/planned-view.ts';
import { Gpu, type RenderDevice } from './gpu.ts';
import { OVERLAP } from './view-depth.ts';
import { Draws, type ViewDraws } from './view-draws.ts';

const VERTEX_WORDS = 4;

// An aperture must win against a wall in its own plane, whose depth is off by three kinds of rounding. Only the mask's depth
// is biased, never its outline, and the bias is kept small: what it covers in front of the plane shows as a seam.
/** For the wall's vertices: the plane is lifted towards the eye by half the overlap, and by a float's error at that distance. */
const LIFT = { least: OVERLAP / 2, perMetre: 2 ** -21 };
/** For the rasteriser, which snaps the corners of both wall and mask: the depth of one step of the coarsest grid in use. */
export const SLOPE_PIXELS = 1 / 16;
/** For a depth buffer, or an oblique depth, that has 24 bits at any distance. */
const FIXED_POINT_BIAS = 2 ** -22;

/** Writes each view's outline as triangles in clip space, with the depth that its aperture has in the view outside it. */
export function uploadMasks(world: World): void {
  const plan = world.resource(Plan);
  const draws = world.resource(Draws);
  const writer = world.resource(Writer);
  writer.count = 0;
  for (let index = 0; index < plan.count; index++) {
    const view = plan.viewAt(index);
    const first = writer.count;
    if (view.parent) writer.addAperture(view, draws.of(view.parent));
    else writer.addFan(view.outline, view.lens);
    draws.of(view).firstMaskVertex = first;
    draws.of(view).maskVertices = writer.count - first;
  }
  world.resource(Gpu).masks.upload(0, writer.count * VERTEX_WORDS);
}

class MaskWriter {
  count = 0;
  readonly #gpu: RenderDevice;
  readonly #far = new Polygon();
  readonly #near = new Polygon();

  constructor(gpu: RenderDevice) {
    this.#gpu = gpu;
  }

  /** A plane's depth is linear in pixels, so the corners' depths come straight from its equation, in 64 bits. */
  addAperture(view: PlannedView, { depthRow: row, clipping }: ViewDraws): void {
    const { exitPlane: plane, outline, lens } = view;
    const reciprocal = row[OFFSET] / liftedHeight(view);
    const perX = (row[0] + reciprocal * plane[0]) / lens.focalLength;
    const perY = -(row[1] + reciprocal * plane[1]) / lens.focalLength;
    const isFixedPoint = clipping === 'oblique' || !this.#gpu.hasFloatDepth;
    const bias = SLOPE_PIXELS * (Math.abs(perX) + Math.abs(perY)) + (isFixedPoint ? FIXED_POINT_BIAS : 0);
    const atCentre = bias - row[2] - reciprocal * plane[2];
    this.#far.clear();
    for (let i = 0; i < outline.count; i++) {
      this.#far.add(outline.x(i), outline.y(i), atCentre + perX * (outline.x(i) - lens.centreX) + perY * (outline.y(i) - lens.centreY));
    }
    // The part nearer than the near plane would be clipped away, so it is split off and pinned there.
    if (this.#far.reach(0, 0, 1) > 1) this.addFan(this.#far.copy(this.#near).clip(0, 0, 1, -1), lens);
    this.addFan(this.#far.clip(0, 0, -1, 1), lens);
  }

  addFan(polygon: Polygon, lens: Lens): void {
    this.#gpu.masks.reserve((this.count + 3 * polygon.count) * VERTEX_WORDS);
    for (let i = 2; i < polygon.count; i++) {
      this.#addVertex(polygon, 0, lens);
      this.#addVertex(polygon, i - 1, lens);
      this.#addVertex(polygon, i, lens);
    }
  }

  #addVertex(polygon: Polygon, corner: number, { centreX, centreY, viewport }: Lens): void {
    const { floats } = this.#gpu.masks;
    const at = this.count++ * VERTEX_WORDS;
    floats[at] = (2 * (polygon.x(corner) - centreX)) / viewport.width;
    floats[at + 1] = (2 * (centreY - polygon.y(corner))) / viewport.height;
    floats[at + 2] = clamp(polygon.z(corner), 0, 1);
    floats[at + 3] = 1;
  }
}

/** From the eye to the lifted plane, which never passes the eye. */
function liftedHeight({ exitPlane, distance }: PlannedView): number {
  const height = -exitPlane[OFFSET];
  const lift = LIFT.least + LIFT.perMetre * distance;
  return Math.max(height - lift, height / 2);
}

const Writer = deviceResource('MaskWriter', (world) => new MaskWriter(world.resource(Gpu)));
