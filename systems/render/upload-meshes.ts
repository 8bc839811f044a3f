import { mat4d } from 'wgpu-matrix';
import { Material } from '../../components/material.ts';
import { Bounds, Mesh } from '../../components/mesh.ts';
import { Straddling, Traveler } from '../../components/portal.ts';
import { Counters } from '../../components/stats.ts';
import { DrawnTransform } from '../../components/transform.ts';
import { readVector } from '../../engine/ecs/column.ts';
import type { Entity } from '../../engine/ecs/entity.ts';
import { changed, query } from '../../engine/ecs/query.ts';
import { resource } from '../../engine/ecs/resource.ts';
import type { World } from '../../engine/ecs/world.ts';
import { axisLength, determinant, ORIGIN, X_AXIS, Y_AXIS, Z_AXIS } from '../../engine/math/matrix.ts';
import { heightAbove, OFFSET, openPlane, type Plane, planeOf } from '../../engine/math/plane.ts';
import { Similarity } from '../../engine/math/similarity.ts';
import { length3, put3, vector3 } from '../../engine/math/vector.ts';
import { type Opening, through } from '../portals/opening.ts';
import { Openings } from '../portals/openings.ts';
import { familyOf, rootOf } from '../transform/hierarchy.ts';
import { Batches, EVERY_ROOM, RADIUS, SPHERE_LANES } from './batches.ts';
import { Geometries } from './geometry.ts';
import { Instances } from './instance-table.ts';
import { OVERLAP } from './view-depth.ts';

const Changed = query(Mesh, changed(DrawnTransform, Mesh, Material));
const Straddlers = query(changed(Straddling));

/** Keeps the GPU's instances equal to the world's meshes. A still world sends nothing. */
export function uploadMeshes(world: World): void {
  const mirror = world.resource(Mirror);
  for (const entity of world.removed(Mesh)) mirror.keepPieces(entity, 0);
  for (const entity of world.query(Changed)) mirror.update(entity);
  for (const traveler of world.query(Straddlers)) mirror.updateFamily(traveler);
  for (const traveler of world.removed(Straddling)) mirror.updateFamily(traveler);
  world.resource(Counters).uploadedBytes += world.resource(Instances).upload();
}

/** Turns a mesh into pieces: itself, cut off at each aperture that it reaches into, and what comes out beyond each. */
class MeshMirror {
  readonly #world: World;
  readonly #slots = new Map<Entity, number[]>();
  readonly #family: Entity[] = [];
  readonly #matrix = mat4d.identity();
  readonly #farMatrix = mat4d.identity();
  readonly #through = new Similarity();
  readonly #halfSize = vector3();
  readonly #sphere = new Float64Array(SPHERE_LANES);
  readonly #slices = [openPlane(), openPlane()];
  readonly #farSlices = [openPlane(), openPlane()];

  constructor(world: World) {
    this.#world = world;
  }

  updateFamily(head: Entity): void {
    for (const member of familyOf(this.#world, head, this.#family)) if (this.#world.has(member, Mesh)) this.update(member);
  }

  update(entity: Entity): void {
    const { matrix, room, hidden, inEveryRoom } = this.#world.columns(DrawnTransform);
    if (hidden[entity]) {
      this.keepPieces(entity, 0);
      return;
    }
    const halfSize = readVector(this.#world.columns(Bounds).halfSize, entity, this.#halfSize);
    mat4d.scale(readVector(matrix, entity, this.#matrix), halfSize, this.#matrix);
    for (const slice of this.#slices) openPlane(slice);
    const cuts = inEveryRoom[entity] ? 0 : this.#cutAtApertures(entity);
    this.#putPiece(entity, 0, inEveryRoom[entity] ? EVERY_ROOM : room[entity], this.#matrix, this.#slices, cuts > 0);
    this.keepPieces(entity, 1 + cuts);
  }

  keepPieces(entity: Entity, count: number): void {
    const slots = this.#slots.get(entity);
    while (slots && slots.length > count) {
      const slot = slots.pop() as number;
      this.#world.resource(Batches).delete(slot);
      this.#world.resource(Instances).release(slot);
    }
    if (count === 0) this.#slots.delete(entity);
  }

  /** Puts a piece beyond each aperture that the mesh reaches, sets the planes that cut the mesh itself, and returns how many. */
  #cutAtApertures(entity: Entity): number {
    const traveler = rootOf(this.#world, entity);
    if (!this.#world.has(traveler, Straddling)) return 0;
    const { byEntity } = this.#world.resource(Openings);
    const overlap = OVERLAP * this.#world.columns(Traveler).scale[traveler];
    let cuts = 0;
    for (const portal of this.#world.columns(Straddling).portals[traveler]) {
      const entry = byEntity.get(portal.aperture as Entity) as Opening;
      const exit = byEntity.get(portal.beyond as Entity) as Opening;
      const sphere = this.#sphereOf(entity, this.#matrix);
      if (heightAbove(frontOf(entry, 0, this.#farSlices[0]), sphere) > sphere[RADIUS]) continue;
      const mapping = through(entry, exit, 'drawn', this.#through);
      mat4d.multiply(mapping.matrix(this.#farMatrix), this.#matrix, this.#farMatrix);
      frontOf(entry, overlap, this.#slices[cuts++]);
      frontOf(exit, overlap * mapping.scale, this.#farSlices[0]);
      this.#putPiece(entity, cuts, exit.drawn.room, this.#farMatrix, this.#farSlices, true);
    }
    return cuts;
  }

  #putPiece(entity: Entity, piece: number, room: Entity, matrix: Float64Array, slices: readonly Plane[], isSliced: boolean): void {
    const table = this.#world.resource(Instances);
    const slots = this.#slots.get(entity) ?? [];
    if (slots.length === 0) this.#slots.set(entity, slots);
    while (slots.length <= piece) slots.push(table.claim());
    table.write(slots[piece], entity, matrix, slices);
    const geometry = this.#world.resource(Geometries).of(this.#world.columns(Mesh).shape[entity], determinant(matrix) < 0);
    const isBlended = this.#world.columns(Material).opacity[entity] < 1;
    this.#world.resource(Batches).put(slots[piece], room, { geometry, isBlended, isSliced }, this.#sphereOf(entity, matrix));
  }

  /** The sphere round the unit shape under `matrix`, which an unevenly scaled parent may have sheared. */
  #sphereOf(entity: Entity, matrix: Float64Array): Float64Array {
    const x = axisLength(matrix, X_AXIS);
    const y = axisLength(matrix, Y_AXIS);
    const z = axisLength(matrix, Z_AXIS);
    const square = this.#world.columns(Mesh).shape[entity] === 'sphere' ? Math.max(x, y, z) : length3(x, y, z);
    const shear = overlapOf(matrix, X_AXIS, Y_AXIS) + overlapOf(matrix, Y_AXIS, Z_AXIS) + overlapOf(matrix, Z_AXIS, X_AXIS);
    put3(matrix[ORIGIN], matrix[ORIGIN + 1], matrix[ORIGIN + 2], this.#sphere)[RADIUS] = Math.sqrt(square * square + 2 * shear);
    return this.#sphere;
  }
}

function frontOf(opening: Opening, overlap: number, out: Plane): Plane {
  planeOf(opening.drawn.pose, 1, out)[OFFSET] += overlap;
  return out;
}

function overlapOf(m: Float64Array, a: number, b: number): number {
  return Math.abs(m[a] * m[b] + m[a + 1] * m[b + 1] + m[a + 2] * m[b + 2]);
}

const Mirror = resource('MeshMirror', (world) => new MeshMirror(world));
