import { mapPlane, OFFSET, openPlane, type Plane } from '../../../engine/math/plane.ts';
import { Similarity } from '../../../engine/math/similarity.ts';
import { length3, put3 } from '../../../engine/math/vector.ts';
import type { Beam } from '../lights/beam.ts';

/** One layer of a light's shadows: a face of a lamp's cube or cone, or a square under a sun. */
export class Tile {
  /** In the light's own coordinates. It looks along -Z. */
  readonly pose = new Similarity();
  /** For a lamp, at a distance of 1. */
  halfWidth = 0;
  /** A lamp's near plane, or how much a sun's depth changes in a metre. */
  depthScale = 0;
  layer = -1;
  /** The generation of the shadow maps that holds it as it should be, or 0 if none does. */
  drawnIn = 0;

  isLike({ pose, halfWidth, depthScale }: Tile): boolean {
    const { position, rotation } = this.pose;
    for (let lane = 0; lane < 3; lane++) {
      if (Math.abs(pose.position[lane] - position[lane]) > 1e-6 * halfWidth || pose.rotation[lane] !== rotation[lane]) return false;
    }
    return Math.abs(halfWidth - this.halfWidth) <= 1e-9 * halfWidth && Math.abs(depthScale - this.depthScale) <= 1e-9 * depthScale;
  }

  copy(): Tile {
    const tile = new Tile();
    this.pose.copy(tile.pose);
    tile.halfWidth = this.halfWidth;
    tile.depthScale = this.depthScale;
    return tile;
  }
}

/** What one tile sees of one beam's room. */
export class TileView {
  readonly eye = new Similarity();
  readonly sides: readonly Plane[] = Array.from({ length: 4 }, () => openPlane());

  aim({ pose, halfWidth }: Tile, beam: Beam): this {
    beam.pose.times(pose, this.eye);
    const { isSun } = beam.source;
    const length = isSun ? 1 : length3(1, halfWidth, 0);
    for (let i = 0; i < this.sides.length; i++) {
      const side = put3(0, 0, isSun ? 0 : -halfWidth / length, this.sides[i]);
      side[i >> 1] = (i & 1 ? -1 : 1) / length;
      side[OFFSET] = isSun ? halfWidth : 0;
      mapPlane(this.eye, side, side);
    }
    return this;
  }
}
