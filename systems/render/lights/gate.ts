import { vec3d } from 'wgpu-matrix';
import { heightAbove, mapPlane, OFFSET, openPlane, type Plane } from '../../../engine/math/plane.ts';
import { Similarity } from '../../../engine/math/similarity.ts';
import { length3, put3, vector3 } from '../../../engine/math/vector.ts';
import { COINCIDENT, type Opening } from '../../portals/opening.ts';

/** The most, as a share of its longer side's half, by which a gate is widened to let a shadow's soft edge through. */
export const MOST_WIDENING = 0.25;

/** The same for a light that has no shadows, whose edge fades over about a pixel. */
export const HARD_WIDENING = 0.01;

/** An aperture in the way of a beam, in the coordinates of the beam's room. */
export class Gate {
  /** Its scale is 1. */
  readonly pose = new Similarity();
  halfWidth = 0;
  halfHeight = 0;
  isEllipse = false;
  /** The beam's light came through it. Otherwise it stops the light that meets it. */
  isEntrance = false;
  /** How many apertures the light had passed when it got to this one, or once it had come through it. */
  stage = 0;
  /** The most that it is widened for this beam, as a share of `halfSpan`. */
  widening = MOST_WIDENING;
  /** The aperture, if the beam's light in that stage's room all starts out in front of its plane, or comes in by it. */
  wall: Opening | null = null;
  readonly #axis = vector3();

  get halfSpan(): number {
    return Math.max(this.halfWidth, this.halfHeight);
  }

  fit(opening: Opening, stage: number, isEntrance: boolean): this {
    opening.drawn.pose.copy(this.pose);
    this.isEntrance = isEntrance;
    this.stage = stage;
    this.wall = null;
    return this.#takeOutline(opening);
  }

  map(through: Similarity, gate: Gate): this {
    through.times(gate.pose, this.pose);
    this.isEntrance = gate.isEntrance;
    this.stage = gate.stage;
    this.wall = null;
    return this.#takeOutline(gate);
  }

  /** The greatest height that any of it has above a plane. With a `side` of -1, below. */
  topAbove(plane: Plane, side: 1 | -1 = 1): number {
    const across = vec3d.dot(plane, this.pose.direction(put3(this.halfWidth, 0, 0, this.#axis), this.#axis));
    const up = vec3d.dot(plane, this.pose.direction(put3(0, this.halfHeight, 0, this.#axis), this.#axis));
    return side * heightAbove(plane, this.pose.position) + Math.abs(across) + Math.abs(up);
  }

  /** Whether it is more than rounding that takes it to that side of the plane. */
  reaches(plane: Plane, side: 1 | -1): boolean {
    return this.topAbove(plane, side) > COINCIDENT * this.halfSpan;
  }

  /** Whether all of it is in front of another's plane, even when it is widened. */
  isInFrontOf(other: Gate): boolean {
    for (let corner = 0; corner < 4; corner++) if (this.#cornerFrom(other, corner)[2] <= 0) return false;
    return true;
  }

  /** Whether every ray to it, widened, has come through the other. `toLight` is as `sideOf` has it, from the other. */
  isLitThrough(other: Gate, toLight: Float64Array, isSun: boolean): boolean {
    for (let corner = 0; corner < 4; corner++) {
      const point = this.#cornerFrom(other, corner);
      const back = point[2] / ((isSun ? 0 : point[2]) - toLight[2]);
      const x = (point[0] + back * (toLight[0] - (isSun ? 0 : point[0]))) / other.halfWidth;
      const y = (point[1] + back * (toLight[1] - (isSun ? 0 : point[1]))) / other.halfHeight;
      if (!(point[2] > 0 && (other.isEllipse ? x * x + y * y : Math.max(x * x, y * y)) < 1)) return false;
    }
    return true;
  }

  /** A corner of the widened outline, in the other's coordinates. */
  #cornerFrom(other: Gate, corner: number): Float64Array {
    const widening = this.widening * this.halfSpan;
    const point = put3(
      (corner & 1 ? 1 : -1) * (this.halfWidth + widening),
      (corner & 2 ? 1 : -1) * (this.halfHeight + widening),
      0,
      this.#axis,
    );
    return other.pose.localPoint(this.pose.point(point, point), point);
  }

  #takeOutline({ halfWidth, halfHeight, isEllipse }: Opening | Gate): this {
    this.halfWidth = halfWidth * this.pose.scale;
    this.halfHeight = halfHeight * this.pose.scale;
    this.isEllipse = isEllipse;
    this.pose.scale = 1;
    return this;
  }
}

/** One of the four planes, facing in, round the light that gets through a gate. `toLight` is from its middle, in its own coordinates. */
export function sideOf(gate: Gate, side: number, toLight: Float64Array, isSun: boolean, out: Plane): Plane {
  const lane = side >> 1;
  const sign = side & 1 ? -1 : 1;
  const edge = (lane === 0 ? gate.halfWidth : gate.halfHeight) + MOST_WIDENING * gate.halfSpan;
  const lean = sign * toLight[lane] - (isSun ? 0 : edge);
  const length = length3(toLight[2], lean, 0);
  // A lamp on the rim itself leaves the plane open to choice.
  if (length === 0) return openPlane(out);
  put3(0, 0, -lean / length, out)[lane] = (sign * toLight[2]) / length;
  out[OFFSET] = (-toLight[2] * edge) / length;
  return mapPlane(gate.pose, out, out);
}
