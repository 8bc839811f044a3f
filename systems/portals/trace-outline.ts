import type { Polygon } from '../../engine/math/polygon.ts';
import type { Similarity } from '../../engine/math/similarity.ts';
import { length3, put3, vector3 } from '../../engine/math/vector.ts';
import type { Opening } from './opening.ts';
import type { Lens } from './planned-view.ts';

/** How far a chord may seem to fall short of an ellipse. */
const TOLERANCE_PIXELS = 0.2;
const FIRST_ARCS = 8;
const SHORTEST_ARC = 1e-4;

/** Lays out an aperture's rim in eye space, clockwise from the front. An ellipse gets corners where it looks large. */
export class OutlineTracer {
  readonly #point = vector3();
  readonly #frame: Similarity;
  readonly #out: Polygon;
  #opening!: Opening;
  #lens!: Lens;

  /** `frame` takes the aperture's coordinates to eye space. The caller rewrites it before each `trace`. */
  constructor(frame: Similarity, out: Polygon) {
    this.#frame = frame;
    this.#out = out;
  }

  trace(opening: Opening, lens: Lens): Polygon {
    this.#opening = opening;
    this.#lens = lens;
    this.#out.clear();
    if (opening.isEllipse) {
      const span = (2 * Math.PI) / FIRST_ARCS;
      for (let arc = 0; arc < FIRST_ARCS; arc++) this.#addArc(arc * span, span);
    } else {
      this.#add(-1, 1);
      this.#add(1, 1);
      this.#add(1, -1);
      this.#add(-1, -1);
    }
    return this.#out;
  }

  #addArc(start: number, span: number): void {
    const radius = this.#opening.halfSpan * this.#frame.scale;
    const middle = this.#inEyeSpace(Math.sin(start + span / 2), Math.cos(start + span / 2));
    const nearest = length3(middle[0], middle[1], middle[2]) - (radius * span) / 2;
    const sagitta = (radius * span * span) / 8;
    if (span > SHORTEST_ARC && sagitta * this.#lens.focalLength > TOLERANCE_PIXELS * nearest) {
      this.#addArc(start, span / 2);
      this.#addArc(start + span / 2, span / 2);
    } else {
      this.#add(Math.sin(start), Math.cos(start));
    }
  }

  #add(u: number, v: number): void {
    const point = this.#inEyeSpace(u, v);
    this.#out.add(point[0], point[1], point[2]);
  }

  #inEyeSpace(u: number, v: number): Float64Array {
    return this.#frame.point(put3(u * this.#opening.halfWidth, v * this.#opening.halfHeight, 0, this.#point), this.#point);
  }
}
