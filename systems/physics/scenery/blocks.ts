// Between forms, which Rapier takes, and polytopes, which can be cut.
import type * as R from '@dimforge/rapier3d-compat';
import { mat4d, vec3d } from 'wgpu-matrix';
import { mapPlane, openPlane, type Plane } from '../../../engine/math/plane.ts';
import { Polytope, planeThrough } from '../../../engine/math/polytope.ts';
import { boxRound, radiusOf, UNIT_AXES } from '../box.ts';
import { type Form, farthestOfRound, mapForm, pointForm, rapierShape, SPREAD, simpleForm } from '../form.ts';
import { rigidFrame } from '../poses.ts';
import type { RapierModule } from '../rapier.ts';

const SQUARE = 1e-5;

/** A sphere or capsule becomes a polyhedron of 98 faces. */
export function polytopeOf(rapier: RapierModule, form: Form): Polytope {
  const planes = ownPlanes(rapier, form).map((plane) => mapPlane(form.pose, plane, openPlane()));
  return new Polytope(planes, { centre: form.pose.position, radius: radiusOf(form) });
}

function ownPlanes(rapier: RapierModule, form: Form): Plane[] {
  if (form.kind === 'hull') return hullPlanes(rapier, form);
  if (form.kind !== 'box') return SPREAD.map((direction) => planeThrough(farthestOfRound(form, direction), vec3d.negate(direction)));
  return UNIT_AXES.flatMap((axis, i) =>
    [1, -1].map((side) => Float64Array.of(axis[0] * side, axis[1] * side, axis[2] * side, form.half[i])),
  );
}

/** Rapier finds the triangles. Each plane is then pushed out to the farthest point, and those of one flat face are merged. */
function hullPlanes(rapier: RapierModule, form: Form): Plane[] {
  const { vertices, indices } = rapier.Shape.fromRawShape(rapierShape(rapier, form).intoRaw()) as R.ConvexPolyhedron;
  const corner = (at: number): Float64Array => {
    const index = (indices as Uint32Array)[at];
    return Float64Array.from(vertices.subarray(index * 3, index * 3 + 3));
  };
  const normals: Float64Array[] = [];
  for (let at = 0; at < (indices?.length ?? 0); at += 3) {
    const inward = vec3d.cross(vec3d.subtract(corner(at + 2), corner(at)), vec3d.subtract(corner(at + 1), corner(at)));
    const normal = vec3d.divScalar(inward, vec3d.length(inward));
    if (Number.isFinite(normal[0]) && normals.every((other) => vec3d.distance(normal, other) > SQUARE)) normals.push(normal);
  }
  return normals.map((normal) =>
    Float64Array.of(
      ...normal,
      form.points.reduce((most, point) => Math.max(most, -vec3d.dot(normal, point)), 0),
    ),
  );
}

/** What is still a box goes back as one, so that Rapier meets it just as it would the uncut solid. */
export function formOf({ planes, corners }: Polytope): Form {
  const isSquare = (a: Plane, b: Plane): boolean => Math.abs(vec3d.dot(a, b)) < SQUARE;
  const isBox = planes.length === 6 && planes.every((a) => planes.filter((b) => isSquare(a, b)).length === 4);
  if (!isBox) return pointForm(corners.map((corner) => Float64Array.from(corner)));
  const [x] = planes;
  const y = planes.find((plane) => isSquare(x, plane)) as Plane;
  const frame = rigidFrame(mat4d.set(x[0], x[1], x[2], 0, y[0], y[1], y[2], 0, 0, 0, 0, 0, 0, 0, 0, 1));
  const { pose, half } = boxRound(corners.map((corner) => frame.localPoint(corner)));
  return mapForm(frame, simpleForm('box', half, pose));
}
