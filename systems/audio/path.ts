import { vec3d } from 'wgpu-matrix';
import { clamp, vector3 } from '../../engine/math/vector.ts';
import { Pool } from '../../engine/pool.ts';
import type { Doorway } from '../portals/routes/doorway.ts';
import { pullTaut } from '../portals/routes/pull-taut.ts';
import type { Way } from './ways.ts';

/** The string from the listener to one sound by one way, in the listener's own axes and metres. */
export class Path {
  length = 0;
  /** Where the sound seems to come from. */
  readonly direction = vector3();
  /** Where it meets each doorway, from the sound's end. */
  readonly #corners = new Pool(vector3);
  readonly #end = vector3();
  readonly #origin = vector3();
  readonly #before = vector3();
  readonly #after = vector3();

  /** `ear` is in the way's first room, and `position` in its last. */
  trace(ear: Float64Array, way: Way, position: Float64Array): this {
    way.unfold.point(position, this.#end);
    if (!this.#layCorners(way)) this.#pullCorners(ear, way, position);
    vec3d.normalize(this.#end, this.direction);
    this.length = 0;
    let last = this.#end;
    for (let at = way, i = 0; at.previous; at = at.previous, i++) {
      const corner = this.#corners.at(i);
      this.length += vec3d.distance(last, corner);
      this.#turnTowards(corner, at);
      last = corner;
    }
    this.length += vec3d.length(last);
    return this;
  }

  /** Puts each corner where it would be at the only doorway. That is right, and it returns true, if it is so or the line is straight. */
  #layCorners(way: Way): boolean {
    let length = 0;
    let last = this.#end;
    this.#corners.count = 0;
    for (let at = way; at.previous; at = at.previous) {
      const { pose, doorway } = at;
      const corner = this.#corners.add();
      (doorway as Doorway).tautSpot(pose.localPoint(this.#origin, this.#before), pose.localPoint(this.#end, this.#after), corner);
      length += vec3d.distance(last, pose.point(corner, corner));
      last = corner;
    }
    return way.hops < 2 || length + vec3d.length(last) <= vec3d.length(this.#end) * (1 + 1e-12);
  }

  #pullCorners(ear: Float64Array, way: Way, position: Float64Array): void {
    const doorways: Doorway[] = [];
    for (let at = way; at.previous; at = at.previous) doorways.unshift(at.doorway as Doorway);
    const spots = pullTaut(ear, doorways, position);
    for (let at = way; at.previous; at = at.previous) at.pose.point(spots[at.hops - 1], this.#corners.at(way.hops - at.hops));
  }

  /** A corner gives way to what lies beyond it as the listener comes close, since that is what it will hear once it is through. */
  #turnTowards(corner: Float64Array, { pose, doorway }: Way): void {
    const { halfWidth, halfHeight } = (doorway as Doorway).entry;
    const share = clamp(vec3d.length(corner) / (Math.min(halfWidth, halfHeight) * pose.scale), 0, 1);
    vec3d.lerp(this.direction, vec3d.normalize(corner, this.#before), share, this.direction);
  }
}
