import { mat4d, vec3d } from 'wgpu-matrix';
import { Morph, Skin } from '../../../../components/animation.ts';
import { Material } from '../../../../components/material.ts';
import { Bounds, Mesh } from '../../../../components/mesh.ts';
import { DrawnTransform } from '../../../../components/transform.ts';
import { readVector } from '../../../../engine/ecs/column.ts';
import { type Entity, NO_ENTITY } from '../../../../engine/ecs/entity.ts';
import { query } from '../../../../engine/ecs/query.ts';
import type { World } from '../../../../engine/ecs/world.ts';
import { axisLength, determinant, MATRIX_LANES, ORIGIN, X_AXIS, Y_AXIS, Z_AXIS } from '../../../../engine/math/matrix.ts';
import { vector3 } from '../../../../engine/math/vector.ts';
import { posedPoints } from '../../../../systems/animation/posed-points.ts';
import { crossBox, type Meeting, meetSphere, meetTriangles, type Span } from './hit-shapes.ts';
import { mapRay, pointAt, type Ray, unit } from './ray.ts';

/** In the room's coordinates. */
export interface MeshHit {
  readonly entity: Entity;
  readonly depth: number;
  readonly point: Float64Array;
  readonly normal: Float64Array;
}

export interface Cast extends Partial<Span> {
  readonly room: Entity | null;
  readonly ignore?: ReadonlySet<Entity>;
}

const Meshes = query(Mesh);

export function drawnMatrix(world: World, entity: Entity): Float64Array {
  return readVector(world.columns(DrawnTransform).matrix, entity, new Float64Array(MATRIX_LANES));
}

export function drawnOrigin(world: World, entity: Entity): Float64Array {
  return drawnMatrix(world, entity).slice(ORIGIN, ORIGIN + 3);
}

export function drawnRoom(world: World, entity: Entity): Entity | null {
  return world.columns(DrawnTransform).room[entity] || null;
}

export function meshesIn(world: World, room: Entity | null): Entity[] {
  const drawn = world.columns(DrawnTransform);
  const isThere = (mesh: Entity): boolean => drawn.room[mesh] === (room ?? NO_ENTITY) || drawn.inEveryRoom[mesh] === 1;
  return world.query(Meshes).entities.filter((mesh) => isThere(mesh) && !drawn.hidden[mesh]);
}

/** The first drawn surface that a ray meets in one room. It needs no physics, and knows nothing of apertures. */
export function hitMeshes(world: World, ray: Ray, { room, ignore, from = 0, to = Infinity }: Cast): MeshHit | undefined {
  const scratch = vector3();
  let hit: MeshHit | undefined;
  for (const entity of meshesIn(world, room)) {
    if (ignore?.has(entity) || !passesNear(world, ray, entity, scratch)) continue;
    const span = { from, to: hit?.depth ?? to };
    const matrix = drawnMatrix(world, entity);
    if (determinant(matrix) === 0) continue;
    const inverse = mat4d.inverse(matrix);
    const meeting = meetMesh(world, entity, mapRay(inverse, ray), inverse, span);
    if (!meeting || meeting.depth <= span.from || meeting.depth >= span.to) continue;
    const normal = unit(vec3d.transformMat4Upper3x3(meeting.normal, mat4d.transpose(inverse)));
    hit = { entity, depth: meeting.depth, point: pointAt(ray, meeting.depth), normal };
  }
  return hit;
}

/** A loose test that spares most meshes the inverting of their matrix. */
function passesNear(world: World, { origin, direction }: Ray, entity: Entity, offset: Float64Array): boolean {
  const [{ matrix }, { centre, radius }] = [world.columns(DrawnTransform), world.columns(Bounds)];
  const at = entity * MATRIX_LANES;
  const stretch = axisLength(matrix, at + X_AXIS) + axisLength(matrix, at + Y_AXIS) + axisLength(matrix, at + Z_AXIS);
  const reach = stretch * (radius[entity] + axisLength(centre, entity * 3));
  for (let lane = 0; lane < 3; lane++) offset[lane] = matrix[at + ORIGIN + lane] - origin[lane];
  return vec3d.length(vec3d.cross(offset, direction, offset)) <= reach * vec3d.length(direction);
}

function meetMesh(world: World, entity: Entity, ray: Ray, fromRoom: Float64Array, span: Span): Meeting | undefined {
  const { centre, halfSize } = world.get(entity, Bounds);
  const { shape, radius, geometry } = world.get(entity, Mesh);
  const box = crossBox({ ...ray, origin: vec3d.subtract(ray.origin, [...centre]) }, halfSize);
  if (!box || box.to < span.from || box.from > span.to) return undefined;
  if (!geometry) return shape === 'box' ? box : meetSphere(ray, radius);
  const isPosed = world.has(entity, Skin) || world.has(entity, Morph);
  const positions = isPosed ? mapPoints(fromRoom, posedPoints(world, entity, geometry)) : geometry.positions;
  return meetTriangles(ray, { positions, indices: geometry.indices }, world.columns(Material).doubleSided[entity] === 1, span);
}

function mapPoints(matrix: Float64Array, points: Float64Array): Float64Array {
  for (let at = 0; at < points.length; at += 3) {
    const point = points.subarray(at, at + 3);
    vec3d.transformMat4(point, matrix, point);
  }
  return points;
}
