import { vec3d } from 'wgpu-matrix';
import { resource } from '../../engine/ecs/resource.ts';
import { heightAbove, openPlane, planeOf } from '../../engine/math/plane.ts';
import { Similarity } from '../../engine/math/similarity.ts';
import { clamp, length3, vector3 } from '../../engine/math/vector.ts';
import { COINCIDENT, ON_PLANE, type Opening } from '../portals/opening.ts';
import { armsOf, lowestOf, mapBox, radiusOf } from './box.ts';
import type { Probe, Sheet } from './sheets.ts';

/** Tells which apertures of a sheet a probe goes into. It is asked about every one in every step, so it keeps its working. */
class EntranceTest {
  #probe!: Probe;
  #sheet!: Sheet;
  /** The probe's box, and the two ends of its pivot's path, in the sheet's room. */
  readonly #box = { pose: new Similarity(), half: vector3() };
  readonly #start = vector3();
  readonly #end = vector3();
  /** The farthest from the start of the path that any point may be tried. */
  #range = 0;
  /** That path in the coordinates of an aperture. */
  readonly #from = vector3();
  readonly #to = vector3();
  readonly #point = vector3();
  readonly #plane = openPlane();

  begin(probe: Probe, sheet: Sheet): void {
    this.#probe = probe;
    this.#sheet = sheet;
    sheet.start.times(probe.box.pose, this.#box.pose);
    vec3d.copy(probe.box.half, this.#box.half);
    sheet.start.point(probe.pivot, this.#start);
    sheet.end.point(vec3d.add(probe.pivot, probe.travel, this.#end), this.#end);
    const reach = radiusOf(this.#box) + probe.margin * sheet.start.scale;
    this.#range = vec3d.distance(this.#start, this.#end) + vec3d.distance(this.#start, this.#box.pose.position) + 3 * reach;
  }

  /** Where the aperture takes the probe, if it goes in. */
  exitBy(opening: Opening): Opening | null {
    const { route, room } = this.#sheet;
    const isWayBack = route.length > 0 && route[route.length - 1].exit === opening.entity;
    if (isWayBack || this.#isFarFrom(opening) || opening.at(this.#probe.moment).room !== room || !this.#goesInto(opening)) return null;
    return this.#probe.exitOf(opening, this.#sheet);
  }

  /** A quick test: no point that `#goesInto` tries could be inside the aperture. */
  #isFarFrom({ isStill, simulated: { pose }, halfWidth, halfHeight }: Opening): boolean {
    return isStill && vec3d.distance(pose.position, this.#start) > this.#range + length3(halfWidth, halfHeight, 0) * pose.scale;
  }

  /** Whether the probe starts in front of the aperture, reaches its plane, and does so inside its outline. */
  #goesInto(opening: Opening): boolean {
    const { pose } = opening.at(this.#probe.moment);
    const from = pose.localPoint(this.#start, this.#from);
    if (from[2] < -ON_PLANE) return false;
    const to = opening.simulated.pose.localPoint(this.#end, this.#to);
    const margin = (this.#probe.margin * this.#sheet.start.scale) / pose.scale;
    const reach = radiusOf(this.#box) / pose.scale + margin;
    // No point that is tried below is farther than this from the path.
    if (passesBy(from[0], to[0], opening.halfWidth + 2 * reach) || passesBy(from[1], to[1], opening.halfHeight + 2 * reach)) return false;
    const below = from[2] - lowestOf(this.#box, planeOf(pose, 1, this.#plane)) / pose.scale;
    if (Math.min(from[2], to[2]) - below > margin) return false;
    if (this.#isInside(opening, this.#at(below), reach) || this.#isInside(opening, this.#at(0), reach)) return true;
    return this.#isInside(opening, tipOf(this.#at(below), armsOf(mapBox(pose.inverse(), this.#box)), reach), reach);
  }

  /** Where the pivot is when it has come down to a height. */
  #at(height: number): Float64Array {
    const from = this.#from;
    const to = this.#to;
    return vec3d.lerp(from, to, from[2] > to[2] ? clamp((from[2] - height) / (from[2] - to[2]), 0, 1) : 0, this.#point);
  }

  /** Past the home sheet, only the part of an aperture that is in front of the way in counts. */
  #isInside(opening: Opening, point: Float64Array, reach: number): boolean {
    if (this.#sheet.route.length === 0) return opening.contains(point[0], point[1]);
    const [x, y] = point;
    const { pose } = opening.at(this.#probe.moment);
    const wayIn = this.#sheet.gates[0].plane;
    const shortfall = COINCIDENT * opening.halfSpan - heightAbove(wayIn, pose.point(vector3(x, y, 0))) / pose.scale;
    if (shortfall <= 0) return opening.contains(x, y);
    // In the corner of a room that wraps round, the probe reaches the second aperture before its pivot is through the first.
    const inward = pose.inverse().direction(wayIn);
    return (
      shortfall < reach && Math.abs(inward[2]) < Math.SQRT1_2 && opening.contains(x + inward[0] * shortfall, y + inward[1] * shortfall)
    );
  }
}

export const Entrances = resource('Entrances', () => new EntranceTest());

function passesBy(from: number, to: number, half: number): boolean {
  return Math.min(from, to) > half || Math.max(from, to) < -half;
}

/** A pole that comes in at a slant meets the plane along its own length, and not straight ahead of its pivot. */
function tipOf(pivot: Float64Array, arms: readonly Float64Array[], reach: number): Float64Array {
  const lean = arms.reduce((sum, arm) => vec3d.addScaled(sum, arm, arm[2], sum), vec3d.zero());
  return lean[2] > 0 ? vec3d.addScaled(pivot, lean, -Math.min(pivot[2] / lean[2], reach / vec3d.length(lean))) : pivot;
}
