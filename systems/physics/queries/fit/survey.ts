// What a portal would find on a surface, as patches in the surface's own frame.
import { vec3d } from 'wgpu-matrix';
import { heightAbove, type Plane } from '../../../../engine/math/plane.ts';
import { type Ball, cornersOf, flipped, type Polytope, planeThrough } from '../../../../engine/math/polytope.ts';
import type { Similarity } from '../../../../engine/math/similarity.ts';
import type { Opening } from '../../../portals/opening.ts';
import { rimOf } from '../../../portals/outline.ts';
import { type Form, mapForm } from '../../form.ts';
import type { RapierModule } from '../../rapier.ts';
import { polytopeOf } from '../../scenery/blocks.ts';
import { trianglesIn } from '../../scenery/cut-mesh.ts';
import { type Patch, patchRound, polygonOf } from './patch.ts';

/** The cosine of the angle, about 3°, by which a given normal may be off its face's. */
const ALIGNED = 0.9986;

/** A stretch of surface in the XY plane of `frame`, with the open air towards +Z. */
export interface Site {
  readonly frame: Similarity;
  /** Nothing farther from the frame's origin matters. */
  readonly radius: number;
  /** What is within `flush` of the plane is in it. What is between that and `headroom` above it is in the way. */
  readonly flush: number;
  readonly headroom: number;
  readonly grain: number;
}

export interface Survey {
  readonly backing: Patch[];
  readonly obstructions: Patch[];
}

/** The exact plane of a form's flat face that is within a ball and faces along `normal`. A hit has only been through 32-bit floats. */
export function faceAt(rapier: RapierModule, form: Form, spot: Ball, normal: Float64Array): Plane | undefined {
  return planesOf(rapier, form, spot)
    .filter((plane) => vec3d.dot(plane, normal) >= ALIGNED && Math.abs(heightAbove(plane, spot.centre)) <= spot.radius)
    .sort((a, b) => vec3d.dot(b, normal) - vec3d.dot(a, normal))[0];
}

function planesOf(rapier: RapierModule, form: Form, spot: Ball): Plane[] {
  if (isRound(form)) return [];
  if (form.kind !== 'mesh') return polytopeOf(rapier, form).planes.map(flipped);
  return trianglesIn(form, spot).flatMap(([a, b, c]) => {
    const plane = planeThrough(a, vec3d.cross(vec3d.subtract(b, a), vec3d.subtract(c, a)));
    return [plane, flipped(plane)];
  });
}

function isRound({ kind }: Form): boolean {
  return kind === 'sphere' || kind === 'capsule';
}

export function survey(rapier: RapierModule, site: Site, form: Form): Survey {
  const local = mapForm(site.frame.inverse(), form);
  const { backing, obstructions } = form.kind === 'mesh' ? surveyMesh(site, local) : surveyConvex(rapier, site, local);
  const flatten = (points: Patch): Patch => patchRound(points, site.grain);
  return {
    backing: backing.map(flatten).filter((patch) => patch.length > 2),
    obstructions: obstructions.map(flatten).filter((patch) => patch.length > 0),
  };
}

function surveyMesh({ radius, flush, headroom }: Site, mesh: Form): Survey {
  const triangles = trianglesIn(mesh, { centre: vec3d.zero(), radius });
  return {
    backing: triangles.filter((triangle) => triangle.every(([, , z]) => Math.abs(z) <= flush)),
    obstructions: triangles.map((triangle) => between(triangle, flush, headroom)),
  };
}

function surveyConvex(rapier: RapierModule, { flush, headroom }: Site, form: Form): Survey {
  const whole = polytopeOf(rapier, form);
  if (whole.corners.some(([, , z]) => z > flush)) {
    const inTheWay = whole.above(Float64Array.of(0, 0, 1, -flush), Float64Array.of(0, 0, -1, headroom));
    return { backing: [], obstructions: [cornersOfSolid(inTheWay)] };
  }
  return { backing: isRound(form) ? [] : [cornersOfSolid(whole).filter(([, , z]) => z >= -flush)], obstructions: [] };
}

function cornersOfSolid({ corners }: Polytope): Float64Array[] {
  return corners.map((corner) => Float64Array.from(corner));
}

/** What another aperture takes up of the site. One on the other face of a thin wall takes nothing. */
export function footprintOf({ frame, flush, headroom, grain }: Site, opening: Opening): Patch {
  const pose = frame.inverse().times(opening.simulated.pose);
  const isBackToBack = pose.direction([0, 0, 1])[2] <= -ALIGNED && pose.position[2] <= flush;
  const rim = isBackToBack ? [] : rimOf(opening, 'outside').map((corner) => pose.point(corner));
  return patchRound(between(rim, -flush, headroom), grain);
}

function between(corners: readonly Float64Array[], low: number, high: number): Float64Array[] {
  return cornersOf(polygonOf(corners).clip(0, 0, 1, -low).clip(0, 0, -1, high));
}
