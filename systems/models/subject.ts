import { vec3d } from 'wgpu-matrix';
import { Bounds, Mesh } from '../../components/mesh.ts';
import { ChildOf, GlobalTransform } from '../../components/transform.ts';
import { Hidden } from '../../components/visibility.ts';
import type { Entity } from '../../engine/ecs/entity.ts';
import { query } from '../../engine/ecs/query.ts';
import type { World } from '../../engine/ecs/world.ts';
import { put3, vector3 } from '../../engine/math/vector.ts';
import { posedPoints } from '../animation/posed-points.ts';
import { placeModels } from '../levels/placing/place-models.ts';
import { buildInteriors } from '../shapes/build-interiors.ts';
import { measureMeshes } from '../shapes/measure-meshes.ts';
import { roomOf } from '../transform/hierarchy.ts';
import { propagateTransforms } from '../transform/propagate-transforms.ts';

/** The meshes of the room that has the most. With none, it is a box of a metre at the origin. */
export interface Subject {
  readonly room: Entity | null;
  readonly centre: Float64Array;
  readonly radius: number;
  readonly meshes: readonly Entity[];
  /** Each vertex as it is posed, in one vector that is written over. */
  points(): Iterable<Float64Array>;
}

const Meshes = query(Mesh);
const CORNERS = Array.from({ length: 8 }, (_, corner) => vector3(corner & 1 || -1, (corner >> 1) & 1 || -1, corner >> 2 || -1));

export function findSubject(world: World): Subject {
  for (const system of [placeModels, buildInteriors, measureMeshes, propagateTransforms]) world.run(system);
  const byRoom = new Map<Entity | null, Entity[]>();
  for (const mesh of world.query(Meshes)) {
    const room = roomOf(world, mesh);
    if (!byRoom.has(room)) byRoom.set(room, []);
    if (!isHidden(world, mesh)) byRoom.get(room)?.push(mesh);
  }
  const [room, meshes] = [...byRoom].sort(([, a], [, b]) => b.length - a.length)[0] ?? [null, []];
  const points = (): Iterable<Float64Array> =>
    meshes.length > 0 ? pointsOf(world, meshes) : CORNERS.map((corner) => vec3d.mulScalar(corner, 0.5));
  const [low, high] = [vector3().fill(Infinity), vector3().fill(-Infinity)];
  for (const point of points()) {
    vec3d.min(low, point, low);
    vec3d.max(high, point, high);
  }
  return { room, centre: vec3d.midpoint(low, high), radius: vec3d.distance(low, high) / 2 || 1, meshes, points };
}

function isHidden(world: World, entity: Entity): boolean {
  for (let at: Entity | null = entity; at; at = world.target(at, ChildOf)) if (world.has(at, Hidden)) return true;
  return false;
}

function* pointsOf(world: World, meshes: readonly Entity[]): Iterable<Float64Array> {
  const point = vector3();
  for (const mesh of meshes) {
    const geometry = world.columns(Mesh).geometry[mesh];
    if (geometry) {
      const posed = posedPoints(world, mesh, geometry);
      // Primitives may share one list of vertices, of which each draws only some.
      const isSeen = new Uint8Array(posed.length / 3);
      for (const vertex of geometry.indices) {
        if (!isSeen[vertex]) yield put3(posed[vertex * 3], posed[vertex * 3 + 1], posed[vertex * 3 + 2], point);
        isSeen[vertex] = 1;
      }
    } else {
      const [{ halfSize }, { matrix }] = [world.get(mesh, Bounds), world.get(mesh, GlobalTransform)];
      for (const corner of CORNERS) yield vec3d.transformMat4(vec3d.multiply(corner, [...halfSize], point), [...matrix], point);
    }
  }
}
