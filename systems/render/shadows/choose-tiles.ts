// Which tiles a light wants. They are laid out in its own coordinates, so that its shadows are the same wherever it is carried.
import { NO_ENTITY } from '../../../engine/ecs/entity.ts';
import { resetSimilarity } from '../../../engine/math/similarity.ts';
import { clamp, vector3 } from '../../../engine/math/vector.ts';
import { Pool } from '../../../engine/pool.ts';
import type { OpeningIndex } from '../../portals/openings.ts';
import type { ViewPlan } from '../../portals/plan.ts';
import type { PlannedView } from '../../portals/planned-view.ts';
import type { Beam } from '../lights/beam.ts';
import { Tile } from './tile.ts';

/** In the order of shadow.wgsl's `turnToFace`. */
const FACES = [
  [0, 0, 0, 1],
  [0.5, 0.5, 0.5, 0.5],
  [-0.5, -0.5, -0.5, 0.5],
  [0, 1, 0, 0],
  [-0.5, 0.5, 0.5, -0.5],
  [0.5, 0.5, -0.5, 0.5],
];

/** Radians from the axis beyond which one tile would stretch its texels too far. */
const WIDEST_CONE = 1.05;
/** Metres. Depth is a reversed float, so so near a plane costs no precision. */
const LAMP_NEAR = 1e-4;
/** Texels that a tile has to spare, past the filter's radius, for the lift and the comparison. */
const BORDER = 4;

const SUN = {
  /** Each level is this many times as wide as the one before, and the last reaches `shadowDistance` from the eye. */
  levels: 4,
  ratio: 3,
  /** Tiles move in steps of this share of their half-width, a whole number of texels, so that shadows neither crawl nor are redrawn. */
  step: 1 / 4,
  /** In shadow distances, how far towards the sun and away from it casters are found. */
  depth: 10,
  /** The most that go to places which are seen through apertures, over and above each camera's own. */
  extraTiles: 8,
};

export class TileChooser {
  readonly wanted = new Pool(() => new Tile());
  readonly #openings: OpeningIndex;
  readonly #eye = vector3();
  readonly #entrance = vector3();

  constructor(openings: OpeningIndex) {
    this.#openings = openings;
  }

  forLamp({ source }: Beam, size: number): void {
    const isCone = source.outerAngle <= WIDEST_CONE;
    this.wanted.count = 0;
    for (let face = 0; face < (isCone ? 1 : FACES.length); face++) {
      const tile = this.wanted.add();
      resetSimilarity(tile.pose).rotation.set(FACES[face]);
      tile.halfWidth = (isCone ? Math.tan(source.outerAngle) : 1) / (1 - (2 * (source.softness + BORDER)) / size);
      tile.depthScale = LAMP_NEAR;
    }
  }

  /**
   * Squares about each view's own eye, so that a place has as fine a shadow through a portal as it would through a doorway.
   * When few tiles are `left`, the later views go without, so that an aperture which comes into sight does not put out every shadow.
   */
  forSun({ family }: Beam, { views, roots }: ViewPlan, left: number): void {
    const most = clamp(left, SUN.levels, SUN.levels * roots.length + SUN.extraTiles);
    this.wanted.count = 0;
    for (const view of views) {
      for (const beam of family) if (beam.room === (view.room ?? NO_ENTITY)) this.#cover(beam, view, most);
    }
  }

  #cover({ source, pose, hops, gates }: Beam, view: PlannedView, most: number): void {
    const eye = pose.localPoint(view.eye.position, this.#eye);
    const exit = view.exit === null ? undefined : this.#openings.byEntity.get(view.exit);
    const lit = hops > 0 ? gates.at(0).pose : (exit?.drawn.pose ?? view.eye);
    const nearest = pose.localPoint(lit.position, this.#entrance);
    const scale = view.eye.scale / pose.scale;
    for (let level = SUN.levels - 1; level >= 0 && this.wanted.count < most; level--) {
      const reach = source.shadowDistance / SUN.ratio ** level;
      if (reach > view.distance && !this.#isCovered(nearest, reach * scale))
        this.#addSquare(eye, reach * scale, source.shadowDistance * scale);
    }
  }

  /** By a tile that is no coarser, and not at its edge. */
  #isCovered(point: Float64Array, halfWidth: number): boolean {
    for (let i = 0; i < this.wanted.count; i++) {
      const tile = this.wanted.at(i);
      const offCentre = Math.max(Math.abs(point[0] - tile.pose.position[0]), Math.abs(point[1] - tile.pose.position[1]));
      if (Math.abs(Math.log(tile.halfWidth / halfWidth)) < 0.5 && offCentre < 0.7 * tile.halfWidth) return true;
    }
    return false;
  }

  #addSquare(eye: Float64Array, halfWidth: number, distance: number): void {
    const tile = this.wanted.add();
    const { position } = resetSimilarity(tile.pose);
    for (let lane = 0; lane < 3; lane++) {
      const step = lane < 2 ? SUN.step * halfWidth : distance;
      position[lane] = Math.round(eye[lane] / step) * step;
    }
    tile.halfWidth = halfWidth;
    tile.depthScale = 1 / (2 * SUN.depth * distance);
    if (this.#isRepeat(tile)) this.wanted.count--;
  }

  #isRepeat(newest: Tile): boolean {
    for (let i = 0; i < this.wanted.count - 1; i++) if (this.wanted.at(i).isLike(newest)) return true;
    return false;
  }
}
