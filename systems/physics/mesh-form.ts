import { mat4d, vec3d } from 'wgpu-matrix';
import { Mesh } from '../../components/mesh.ts';
import { Model, ModelNode } from '../../components/model.ts';
import { Collider, RigidBody } from '../../components/physics.ts';
import { PartOf } from '../../components/room.ts';
import { ChildOf } from '../../components/transform.ts';
import type { Geometry } from '../../engine/assets/geometry.ts';
import type { Entity } from '../../engine/ecs/entity.ts';
import type { World } from '../../engine/ecs/world.ts';
import type { Fault } from '../../engine/error.ts';
import { vector3 } from '../../engine/math/vector.ts';
import { posedPoints } from '../animation/posed-points.ts';
import { holdsVolume } from './collider-rules.ts';
import { type Form, pointForm, rapierShape } from './form.ts';
import { bodyEntityOf } from './ownership.ts';
import { globalMatrix } from './poses.ts';
import { Rapier } from './rapier.ts';

/** Of its size: how thick the hull of a flat mesh is made. */
const THINNEST_HULL = 1e-3;
/** A model's instances soon multiply to more, which would take minutes to make into a shape. */
const MOST_TRIANGLES = 1_000_000;

/**
 * The entities whose triangles a collider takes: its own, or else its node's primitives, or else the nodes below it.
 * A node with a collider or a body of its own is left out, with all below it.
 */
export function coveredMeshes(world: World, entity: Entity): Entity[] {
  const hasTriangles = (member: Entity): boolean => world.has(member, Mesh) && world.columns(Mesh).geometry[member] !== null;
  if (world.has(entity, Mesh)) return [entity].filter(hasTriangles);
  const isPiece = (part: Entity): boolean => world.has(part, ModelNode) && hasTriangles(part);
  const pieces = world.has(entity, Model) ? [] : [...world.sources(entity, PartOf)].filter(isPiece);
  if (pieces.length > 0) return pieces;
  const family = [entity];
  for (const member of family) {
    for (const child of world.sources(member, ChildOf)) {
      if (world.has(child, ModelNode) && !world.has(child, Collider) && !world.has(child, RigidBody)) family.push(child);
    }
  }
  return family.filter(hasTriangles);
}

export function faultOfMeshes(world: World, meshes: readonly Entity[]): Fault | undefined {
  const count = meshes.reduce((sum, mesh) => sum + (world.columns(Mesh).geometry[mesh] as Geometry).indices.length / 3, 0);
  if (count <= MOST_TRIANGLES) return undefined;
  const message = `It would take ${count} triangles from its meshes, and the limit is ${MOST_TRIANGLES}.`;
  return { code: 'bad-collider', field: 'Collider', message, fix: 'Put colliders on fewer nodes, or on simpler meshes that are Hidden.' };
}

/** In the entity's own coordinates. Triangles enclose nothing, so "auto" gives a hull to a body and to a sensor. */
export function meshForm(world: World, entity: Entity, meshes: readonly Entity[]): Form {
  const { shape, sensor } = world.get(entity, Collider);
  const { points, triangles } = joinMeshes(world, meshes, mat4d.inverse(globalMatrix(world, entity)));
  const isHull = shape === 'hull' || (shape === 'auto' && (sensor || bodyEntityOf(world, entity) !== null));
  return isHull ? hullRound(world, holdsVolume(points) ? points : thicken(points)) : pointForm(points, triangles);
}

/** Keeps only the vertices that are drawn. Rapier welds those that lie together. */
function joinMeshes(world: World, meshes: readonly Entity[], fromRoom: Float64Array): { points: Float64Array[]; triangles: number[] } {
  const points: Float64Array[] = [];
  const triangles: number[] = [];
  for (const mesh of meshes) {
    const geometry = world.columns(Mesh).geometry[mesh] as Geometry;
    const posed = posedPoints(world, mesh, geometry);
    const places = new Int32Array(posed.length / 3).fill(-1);
    for (const vertex of geometry.indices) {
      if (places[vertex] < 0) {
        const point = posed.subarray(vertex * 3, vertex * 3 + 3);
        places[vertex] = points.push(vec3d.transformMat4(point, fromRoom, point)) - 1;
      }
      triangles.push(places[vertex]);
    }
  }
  return { points, triangles };
}

function thicken(points: readonly Float64Array[]): Float64Array[] {
  const skin = THINNEST_HULL * vec3d.length(pointForm(points).half);
  const shifts = [-skin, skin].flatMap((by) => [vector3(by, 0, 0), vector3(0, by, 0), vector3(0, 0, by)]);
  return points.flatMap((point) => shifts.map((shift) => vec3d.add(point, shift)));
}

/** Keeps only the points on the hull, since each copy of a body that reaches a portal is wrapped afresh. */
function hullRound(world: World, points: readonly Float64Array[]): Form {
  const form = pointForm(points);
  const shape = form.half.every((side) => side > 0) ? rapierShape(world.resource(Rapier), form).intoRaw() : undefined;
  const hull = shape?.convexMeshData();
  const corners = hull?.vertices;
  hull?.free();
  shape?.free();
  if (!corners) return form;
  return { ...form, points: Array.from({ length: corners.length / 3 }, (_, i) => Float64Array.from(corners.subarray(i * 3, i * 3 + 3))) };
}
