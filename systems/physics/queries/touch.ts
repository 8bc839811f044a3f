// Where a moving shape first touches another. Rapier's own cast stops millimetres short of a large face, and now and then misses one.
import type * as R from '@dimforge/rapier3d-compat';
import { vec3d } from 'wgpu-matrix';
import { clamp } from '../../../engine/math/vector.ts';
import { poseAt, radiusOf } from '../box.ts';
import { type Form, mapForm, rapierShape, simpleForm } from '../form.ts';
import { AT_REST, fromXyz, type RapierModule, xyz, xyzw } from '../rapier.ts';

// The work is done with the moving shape at the origin and a radius of 1, so that the answer is the same at any scale.
const TOUCHING = 1e-3;
const ANY_GAP = 1e18;
/** The sine of the angle under which a shape slides along a surface and does not run into it. */
const GRAZING = 1e-4;
const MOST_ADVANCES = 32;

export interface Touch {
  readonly gone: number;
  readonly point: Float64Array;
  readonly normal: Float64Array;
}

type Placed = readonly [shape: R.Shape, position: R.Vector, rotation: R.Rotation];

/** A shape that already overlaps the other does not touch it if its centre is clear and it is on its way out. */
export function touch(rapier: RapierModule, form: Form, along: Float64Array, stride: number, other: Form): Touch | undefined {
  const lens = poseAt(form.pose.position);
  lens.scale = radiusOf(form);
  const mover = placed(rapier, mapForm(lens.inverse(), form));
  const target = mapForm(lens.inverse(), cropped(other, form, vec3d.mulScalar(along, stride)));
  const [first] = (target.kind === 'mesh' ? trianglesOf(rapier, target) : [placed(rapier, target)])
    .flatMap((piece) => advance(mover, along, stride / lens.scale, piece) ?? [])
    .sort((a, b) => a.gone - b.gone);
  return first && { gone: first.gone * lens.scale, point: lens.point(first.point), normal: first.normal };
}

/** Conservative advancement: the plane between the nearest points parts two convex shapes, so it is safe to go as far as that. */
function advance(mover: Placed, along: Float64Array, stride: number, target: Placed): Touch | undefined {
  const [shape, position, rotation] = target;
  if (shape.containsPoint(position, rotation, AT_REST)) return { gone: 0, point: vec3d.zero(), normal: vec3d.negate(along) };
  let latest: Touch | undefined;
  for (let i = 0, gone = 0; i < MOST_ADVANCES; i++) {
    const gap = shape.contactShape(position, rotation, mover[0], xyz(vec3d.mulScalar(along, gone)), mover[2], ANY_GAP);
    if (!gap) break;
    const point = fromXyz(gap.point1);
    // A normal is noisy once the gap has all but closed, and the plane that closed it touches both shapes.
    if (latest && gap.distance <= TOUCHING) return { ...latest, point };
    const normal = fromXyz(gap.normal1);
    const closing = -vec3d.dot(normal, along);
    latest = { gone: gone + Math.max(gap.distance, 0) / closing, point, normal };
    if (closing <= GRAZING || latest.gone > stride) return undefined;
    if (gap.distance <= TOUCHING) break;
    // Shapes that touch exactly are the hardest for Rapier to measure, so each advance stops just short.
    gone = latest.gone - TOUCHING / 2 / closing;
  }
  return latest;
}

function trianglesOf(rapier: RapierModule, { pose, points, triangles }: Form): Placed[] {
  const corner = (at: number): R.Vector => xyz(pose.point(points[triangles[at]]));
  return Array.from({ length: triangles.length / 3 }, (_, i) => {
    return [new rapier.Triangle(corner(3 * i), corner(3 * i + 1), corner(3 * i + 2)), AT_REST, xyzw([0, 0, 0, 1])];
  });
}

function placed(rapier: RapierModule, form: Form): Placed {
  return [rapierShape(rapier, form), xyz(form.pose.position), xyzw(form.pose.rotation)];
}

/** Rounding grows with the size of what is hit, so a box is trimmed to the part that the move can reach. */
function cropped(other: Form, form: Form, travel: Float64Array): Form {
  if (other.kind !== 'box') return other;
  const { pose, half } = other;
  const reach = (2 * radiusOf(form)) / pose.scale;
  const [from, to] = [form.pose.position, vec3d.add(form.pose.position, travel)].map((end) => pose.localPoint(end));
  // A move that stays clear of the box keeps the nearest piece of it, so that something is always left.
  const low = half.map((side, i) => clamp(Math.min(from[i], to[i], side) - reach, -side, side));
  const high = half.map((side, i) => clamp(Math.max(from[i], to[i], -side) + reach, -side, side));
  return mapForm(pose, simpleForm('box', vec3d.mulScalar(vec3d.subtract(high, low), 0.5), poseAt(vec3d.midpoint(low, high))));
}
