import { Screen } from '../../../../components/camera.ts';
import type { Entity } from '../../../../engine/ecs/entity.ts';
import type { World } from '../../../../engine/ecs/world.ts';
import type { Similarity } from '../../../../engine/math/similarity.ts';
import type { PlannedView } from '../../../../systems/portals/planned-view.ts';
import { Display } from '../../../browser/reports.ts';
import type { Ray } from './ray.ts';

/** In CSS pixels, from the top left of the picture. */
export type Pixel = readonly [x: number, y: number];

export function pixelsBetween(a: Pixel, b: Pixel): number {
  return Math.hypot(a[0] - b[0], a[1] - b[1]);
}

/** The picture's own pixels for each CSS pixel. With no page they are the same. */
export function pixelRatioOf(world: World): number {
  const { height } = world.resource(Display);
  return height > 0 ? world.resource(Screen).height / height : 1;
}

/**
 * How one view puts its room on the screen, in a form that outlasts the frame. A tool works in a sight, and so need not know whether it
 * looks through portals. Depth is along the camera's axis in the camera's metres, so that it runs on from one view into the next.
 */
export class Sight {
  readonly room: Entity | null;
  readonly eye: Similarity;
  /** The apertures that it looks through, as a word to compare. */
  readonly path: string;
  readonly centre: Pixel;
  readonly #focalLength: number;

  constructor(world: World, view: PlannedView) {
    const ratio = pixelRatioOf(world);
    this.room = view.room;
    this.eye = view.eye.copy();
    this.path = pathOf(view);
    this.centre = [view.lens.centreX / ratio, view.lens.centreY / ratio];
    this.#focalLength = view.lens.focalLength / ratio;
  }

  rayAt([x, y]: Pixel): Ray {
    const direction = this.eye.vector([(x - this.centre[0]) / this.#focalLength, (this.centre[1] - y) / this.#focalLength, -1]);
    return { origin: this.eye.position, direction };
  }

  depthOf(point: Float64Array): number {
    return -this.eye.localPoint(point)[2];
  }

  /** It means nothing for a point that is behind the eye. */
  pixelOf(point: Float64Array): Pixel {
    const [x, y, z] = this.eye.localPoint(point);
    return [this.centre[0] - (this.#focalLength * x) / z, this.centre[1] + (this.#focalLength * y) / z];
  }

  /** The room's metres that a pixel covers at a depth. */
  metresPerPixel(depth: number): number {
    return (depth * this.eye.scale) / this.#focalLength;
  }
}

export function pathOf({ parent, aperture }: PlannedView): string {
  return parent ? `${pathOf(parent)}/${aperture}` : '';
}
