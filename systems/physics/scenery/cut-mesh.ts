import { vec3d } from 'wgpu-matrix';
import { heightAbove, OFFSET } from '../../../engine/math/plane.ts';
import { Polygon } from '../../../engine/math/polygon.ts';
import { type Ball, cornersOf } from '../../../engine/math/polytope.ts';
import { boxRound } from '../box.ts';
import { type Form, mapForm, pointForm, simpleForm } from '../form.ts';
import type { Seam } from './seam.ts';

export interface CutMesh {
  /** The triangles in front of every seam, if there are any. */
  readonly front?: Form;
  /** For each seam that has triangles in its plane, a slab that stands in for them. */
  readonly walls: { readonly seam: Seam; readonly form: Form }[];
}

/** Takes the part of a mesh that is in a region, and cuts it at the seams. */
export function cutMesh(mesh: Form, seams: readonly Seam[], region: Ball): CutMesh {
  const points: Float64Array[] = [];
  const flush = seams.map((): Float64Array[] => []);
  for (const triangle of trianglesIn(mesh, region)) {
    const wall = seams.findIndex((seam) => triangle.every((corner) => isBacking(seam, corner)));
    if (wall >= 0) flush[wall].push(...triangle.map((corner) => seams[wall].pose.localPoint(corner)));
    else points.push(...clipped(triangle, seams));
  }
  const walls = seams.flatMap((seam, i) => (flush[i].length > 0 ? [{ seam, form: slabRound(flush[i], seam) }] : []));
  return { front: points.length > 0 ? pointForm(points, [...points.keys()]) : undefined, walls };
}

export function trianglesIn({ pose, points, triangles }: Form, { centre, radius }: Ball): Float64Array[][] {
  const middle = pose.localPoint(centre);
  const reach = radius / pose.scale;
  const found: Float64Array[][] = [];
  for (let at = 0; at < triangles.length; at += 3) {
    const [a, b, c] = [points[triangles[at]], points[triangles[at + 1]], points[triangles[at + 2]]];
    const isNear = (i: number): boolean =>
      Math.min(a[i], b[i], c[i]) <= middle[i] + reach && Math.max(a[i], b[i], c[i]) >= middle[i] - reach;
    if (isNear(0) && isNear(1) && isNear(2)) found.push([pose.point(a), pose.point(b), pose.point(c)]);
  }
  return found;
}

function isBacking({ plane, flush, standOff }: Seam, point: Float64Array): boolean {
  const height = heightAbove(plane, point);
  return height <= flush && height >= -standOff;
}

/** The corners of a fan of triangles. */
function clipped(triangle: readonly Float64Array[], seams: readonly Seam[]): Float64Array[] {
  const polygon = new Polygon();
  for (const [x, y, z] of triangle) polygon.add(x, y, z);
  for (const { plane } of seams) polygon.clip(plane[0], plane[1], plane[2], plane[OFFSET]);
  const [first, ...others] = cornersOf(polygon);
  const least = Math.min(...seams.map(({ flush }) => flush * flush));
  return others.slice(1).flatMap((corner, i) => {
    const area = vec3d.length(vec3d.cross(vec3d.subtract(others[i], first), vec3d.subtract(corner, first)));
    return area > (seams.length > 0 ? least : 0) ? [first, others[i], corner] : [];
  });
}

/** The points are in the aperture's coordinates. */
function slabRound(points: Float64Array[], seam: Seam): Form {
  const depth = seam.standOff / seam.pose.scale;
  const { pose, half } = boxRound([...points, vec3d.subtract(points[0], [0, 0, depth])]);
  return mapForm(seam.pose, simpleForm('box', half, pose));
}
