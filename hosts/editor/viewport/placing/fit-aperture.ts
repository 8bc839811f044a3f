import { mat4d, vec3d } from 'wgpu-matrix';
import { Bounds, Mesh } from '../../../../components/mesh.ts';
import type { Entity } from '../../../../engine/ecs/entity.ts';
import type { World } from '../../../../engine/ecs/world.ts';
import { X_AXIS, Y_AXIS, Z_AXIS } from '../../../../engine/math/matrix.ts';
import { yaw } from '../../../../engine/math/rotation.ts';
import { Similarity, takeSimilarity } from '../../../../engine/math/similarity.ts';
import { clamp, vector3 } from '../../../../engine/math/vector.ts';
import { cornersOfBox, poseAt } from '../../../../systems/physics/box.ts';
import { drawnMatrix, hitMeshes, type MeshHit } from '../picking/hit-meshes.ts';
import { cornerOf } from '../picking/hit-shapes.ts';
import { least } from '../picking/pick.ts';
import { flattened, unit } from '../picking/ray.ts';
import type { Sight } from '../picking/sight.ts';
import { snapped } from '../tidy.ts';

export interface Wish {
  /** In the room's metres. */
  readonly width: number;
  readonly height: number;
  /** The step that its centre snaps to. */
  readonly metres: number;
  readonly ignore?: ReadonlySet<Entity>;
}

export interface Fitting {
  /** In the room, at a scale of 1. */
  readonly pose: Similarity;
  /** The flat surface is smaller than the aperture. */
  readonly overhangs: boolean;
}

type Range = readonly [low: number, high: number];

/** The cosine of the steepest slope that is a floor or a ceiling. */
const LEVEL = 0.99;
// These are shares of the aperture's height.
/** A sill that would be this near the floor is put on it. */
const DROP = 0.4;
const COPLANAR = 5e-4;
/** Feelers run this far above the surface. */
const LIFT = 5e-3;

/** Lays an aperture flush where a surface was hit. It slides as far as it must to stay on the face and out of corners. */
export function fitAperture(world: World, hit: MeshHit, sight: Sight, wish: Wish): Fitting {
  const { point, normal } = hit;
  const isWall = Math.abs(normal[1]) < LEVEL;
  const up = isWall ? unit(flattened(vector3(0, 1, 0), normal)) : squareUp(world, hit, sight);
  const right = vec3d.cross(up, normal);
  const face = faceOf(world, hit, COPLANAR * wish.height);
  const spanOf = (axis: Float64Array, size: number): Range => {
    const whole = rangeOf(face, axis);
    const clear = narrowed(world, whole, hit, axis, sight.room, wish);
    return holds(clear, size) ? clear : whole;
  };
  const [across, upward] = [spanOf(right, wish.width), spanOf(up, wish.height)];
  const level = vec3d.dot(point, up);
  const isOnFloor = isWall && (level - upward[0] < (0.5 + DROP) * wish.height || !holds(upward, wish.height));
  const x = centreIn(across, wish.width, snapped(vec3d.dot(point, right), wish.metres));
  const y = isOnFloor ? upward[0] + wish.height / 2 : centreIn(upward, wish.height, snapped(level, wish.metres));
  const frame = Float64Array.of(...right, 0, ...up, 0, ...normal, 0, 0, 0, 0, 1);
  const centre = vec3d.transformMat4([x, y, vec3d.dot(point, normal)], frame);
  const overhangs = !holds(across, wish.width) || !holds(upward, wish.height);
  return { pose: takeSimilarity(mat4d.setTranslation(frame, centre), new Similarity()), overhangs };
}

/** Stands an aperture upright with its sill at a point. It faces the eye, to the nearest quarter turn. */
export function standAperture(point: Float64Array, sight: Sight, { height, metres }: Wish): Fitting {
  const [x, , z] = vec3d.subtract(sight.eye.position, point);
  const centre = [snapped(point[0], metres), point[1] + height / 2, snapped(point[2], metres)];
  return { pose: poseAt(centre, yaw(snapped(Math.atan2(x, z), Math.PI / 2))), overhangs: false };
}

/** A door that is just as tall as its wall fits, whatever rounding says. */
function holds([low, high]: Range, size: number): boolean {
  return high - low > size * (1 - 1e-6);
}

function centreIn([low, high]: Range, size: number, wanted: number): number {
  return high - low > size ? clamp(wanted, low + size / 2, high - size / 2) : (low + high) / 2;
}

/** On a floor or a ceiling: that edge of the mesh which is most nearly up in the picture. */
function squareUp(world: World, { entity, normal }: MeshHit, sight: Sight): Float64Array {
  const matrix = drawnMatrix(world, entity);
  const edges = [X_AXIS, Y_AXIS, Z_AXIS].map((axis) => flattened(unit(matrix.slice(axis, axis + 3)), normal));
  const ways = edges.filter((edge) => vec3d.length(edge) > 0.5).flatMap((edge) => [unit(edge), vec3d.negate(unit(edge))]);
  const wanted = sight.eye.direction([0, 1, -Math.sign(normal[1])]);
  return least(ways, (way) => -vec3d.dot(way, wanted)) ?? unit(flattened(vector3(0, 0, -1), normal));
}

/** The hit itself, and the corners of the mesh that lie in its plane. A sphere has none. */
function faceOf(world: World, { entity, point, normal }: MeshHit, tolerance: number): Float64Array[] {
  const { shape, geometry } = world.get(entity, Mesh);
  const matrix = drawnMatrix(world, entity);
  const isInPlane = (corner: Float64Array): boolean => Math.abs(vec3d.dot(corner, normal) - vec3d.dot(point, normal)) < tolerance;
  const face = [point];
  if (!geometry && shape === 'box') {
    const corners = cornersOfBox({ pose: poseAt([0, 0, 0]), half: Float64Array.from(world.get(entity, Bounds).halfSize) });
    face.push(...corners.map((corner) => vec3d.transformMat4(corner, matrix)).filter(isInPlane));
  }
  const triangle = [vector3(), vector3(), vector3()];
  for (let at = 0; geometry && at < geometry.indices.length; at += 3) {
    const isFlush = triangle.every((corner, i) => isInPlane(vec3d.transformMat4(cornerOf(geometry, at + i, corner), matrix, corner)));
    if (isFlush) face.push(...triangle.map((corner) => corner.slice()));
  }
  return face;
}

function rangeOf(points: readonly Float64Array[], axis: Float64Array): Range {
  const places = points.map((point) => vec3d.dot(point, axis));
  return [places.reduce((a, b) => Math.min(a, b)), places.reduce((a, b) => Math.max(a, b))];
}

/** A face may run on behind the floor and the next wall, so feelers go out each way to find them. */
function narrowed(world: World, [low, high]: Range, hit: MeshHit, axis: Float64Array, room: Entity | null, wish: Wish): Range {
  const origin = vec3d.addScaled(hit.point, hit.normal, LIFT * wish.height);
  const [back, forth] = [vec3d.negate(axis), axis].map(
    (direction) => hitMeshes(world, { origin, direction }, { room, ignore: wish.ignore })?.depth ?? Infinity,
  );
  const place = vec3d.dot(origin, axis);
  return [Math.max(low, place - back), Math.min(high, place + forth)];
}
