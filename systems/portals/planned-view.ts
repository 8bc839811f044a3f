import { vec3d } from 'wgpu-matrix';
import type { Refusal, View } from '../../components/view.ts';
import { type Entity, NO_ENTITY } from '../../engine/ecs/entity.ts';
import { mapPlane, openPlane, type Plane } from '../../engine/math/plane.ts';
import { Polygon } from '../../engine/math/polygon.ts';
import { Similarity } from '../../engine/math/similarity.ts';

export class PixelRectangle {
  x = 0;
  y = 0;
  width = 0;
  height = 0;

  setEdges(left: number, top: number, right: number, bottom: number): void {
    this.x = left;
    this.y = top;
    this.width = Math.max(right - left, 0);
    this.height = Math.max(bottom - top, 0);
  }
}

/**
 * A camera's projection. Every view of a camera shares it, and shares its eye space: the eye at the origin looking
 * along -Z, in the viewer's metres. The pixel (x, y) sees along (x - centreX, centreY - y, -focalLength).
 */
export class Lens {
  readonly viewport = new PixelRectangle();
  centreX = 0;
  centreY = 0;
  /** In pixels. */
  focalLength = 1;
  near = 0;
}

/** The planes of a view's clip volume: four sides, then its exit plane. */
export const SIDE_PLANES = 4;

/** So that no rounding on the GPU can reach past a side plane to a pixel inside the scissor. */
const MARGIN_PIXELS = 1;

/** A view as the planner and renderer see it. */
export class PlannedView implements View {
  camera = NO_ENTITY;
  room: Entity | null = null;
  aperture: Entity | null = null;
  exit: Entity | null = null;
  parent: PlannedView | null = null;
  readonly children: PlannedView[] = [];
  depth = 0;
  readonly eye = new Similarity();
  readonly scissor = new PixelRectangle();
  share = 0;
  distance = 0;
  fade = 0;
  refusal: Refusal | null = null;

  /** Its place in the frame's list of views, refused ones included. */
  readonly index: number;
  /** A camera's own view uses `ownLens`, and the views beyond it point at the same. */
  readonly ownLens = new Lens();
  lens = this.ownLens;
  /** The same view in the last frame, if it was in sight then. */
  earlier: PlannedView | undefined;
  priority = 0;
  /** In eye space, with the view's room above it. */
  readonly exitPlane: Plane = openPlane();
  /** In pixels: the aperture, as far as it lies beyond the parent's exit plane. */
  readonly outline = new Polygon();
  /** In pixels: holds all of the outline that shows through the apertures before it. */
  readonly window = new Polygon();
  /** The clip volume, with its planes facing in, in eye space and in the room's coordinates. */
  readonly sides: readonly Plane[] = Array.from({ length: SIDE_PLANES }, () => new Float64Array(4));
  readonly volume: readonly Plane[] = Array.from({ length: SIDE_PLANES + 1 }, () => openPlane());

  constructor(index: number) {
    this.index = index;
  }

  /** Narrows the frustum to the scissor. */
  fitVolume(): void {
    const { x, y, width, height } = this.scissor;
    const { centreX, centreY, focalLength } = this.lens;
    const [left, right, top, bottom] = this.sides;
    left[0] = bottom[1] = focalLength;
    right[0] = top[1] = -focalLength;
    left[2] = x - MARGIN_PIXELS - centreX;
    right[2] = centreX - x - width - MARGIN_PIXELS;
    top[2] = y - MARGIN_PIXELS - centreY;
    bottom[2] = centreY - y - height - MARGIN_PIXELS;
    for (let i = 0; i < SIDE_PLANES; i++) mapPlane(this.eye, vec3d.normalize(this.sides[i], this.sides[i]), this.volume[i]);
    mapPlane(this.eye, this.exitPlane, this.volume[SIDE_PLANES]);
  }
}
