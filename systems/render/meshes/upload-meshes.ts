import { mat4d } from 'wgpu-matrix';
import { Material } from '../../../components/material.ts';
import { Bounds, Mesh } from '../../../components/mesh.ts';
import { Straddling, Traveler } from '../../../components/portal.ts';
import { Counters } from '../../../components/stats.ts';
import { DrawnTransform } from '../../../components/transform.ts';
import { readVector } from '../../../engine/ecs/column.ts';
import type { Entity } from '../../../engine/ecs/entity.ts';
import { changed, query } from '../../../engine/ecs/query.ts';
import type { World } from '../../../engine/ecs/world.ts';
import { deviceResource } from '../../../engine/gpu/device-resource.ts';
import { determinant } from '../../../engine/math/matrix.ts';
import { heightAbove, OFFSET, openPlane, type Plane, planeOf } from '../../../engine/math/plane.ts';
import { Similarity } from '../../../engine/math/similarity.ts';
import { type Opening, through } from '../../portals/opening.ts';
import { Openings } from '../../portals/openings.ts';
import { familyOf, rootOf } from '../../transform/hierarchy.ts';
import { OVERLAP } from '../view-depth.ts';
import { Batches, EVERY_ROOM, type Look } from './batches.ts';
import { RADIUS } from './bunch.ts';
import { OwnVertices } from './geometry.ts';
import { Instances } from './instance-table.ts';
import { claimOutfit, type Outfit, releaseOutfit } from './outfit.ts';
import { SphereFitter } from './sphere-fitter.ts';

const Restyled = query(Mesh, changed(Mesh, Material));
const Changed = query(Mesh, changed(DrawnTransform, Bounds, Mesh, Material));
const Straddlers = query(changed(Straddling));

/** Keeps the GPU's instances equal to the world's meshes. A still world sends nothing. */
export function uploadMeshes(world: World): void {
  const mirror = world.resource(Mirror);
  for (const entity of world.removed(Mesh)) mirror.forget(entity);
  for (const entity of world.query(Restyled).entities) mirror.dress(entity);
  for (const entity of world.query(Changed).entities) mirror.update(entity);
  for (const traveler of world.query(Straddlers).entities) mirror.updateFamily(traveler);
  for (const traveler of world.removed(Straddling)) mirror.updateFamily(traveler);
  world.resource(Counters).uploadedBytes += world.resource(Instances).upload();
}

interface Mirrored {
  readonly entity: Entity;
  readonly outfit: Outfit;
  /** One for each piece. */
  readonly slots: number[];
}

/** Turns a mesh into pieces: itself, cut off at each aperture that it reaches into, and what comes out beyond each. */
class MeshMirror {
  readonly #world: World;
  readonly #meshes = new Map<Entity, Mirrored>();
  readonly #family: Entity[] = [];
  readonly #matrix = mat4d.identity();
  readonly #farMatrix = mat4d.identity();
  readonly #through = new Similarity();
  readonly #spheres: SphereFitter;
  readonly #look = {} as { -readonly [Key in keyof Look]: Look[Key] };
  readonly #slices = [openPlane(), openPlane()];
  readonly #farSlices = [openPlane(), openPlane()];

  constructor(world: World) {
    this.#world = world;
    this.#spheres = new SphereFitter(world);
  }

  dress(entity: Entity): void {
    const outfit = claimOutfit(this.#world, entity);
    const former = this.#meshes.get(entity);
    if (former) releaseOutfit(this.#world, former.outfit);
    this.#meshes.set(entity, { entity, outfit, slots: former?.slots ?? [] });
  }

  forget(entity: Entity): void {
    const mesh = this.#meshes.get(entity);
    if (!mesh) return;
    this.#keepPieces(mesh, 0);
    releaseOutfit(this.#world, mesh.outfit);
    this.#meshes.delete(entity);
  }

  updateFamily(head: Entity): void {
    for (const member of familyOf(this.#world, head, this.#family)) if (this.#meshes.has(member)) this.update(member);
  }

  update(entity: Entity): void {
    const mesh = this.#meshes.get(entity) as Mirrored;
    const { matrix, room, hidden, inEveryRoom } = this.#world.columns(DrawnTransform);
    if (hidden[entity] || mesh.outfit.geometry.indexCount === 0) {
      this.#keepPieces(mesh, 0);
      return;
    }
    readVector(matrix, entity, this.#matrix);
    for (const slice of this.#slices) openPlane(slice);
    const cuts = inEveryRoom[entity] ? 0 : this.#cutAtApertures(mesh);
    this.#putPiece(mesh, 0, inEveryRoom[entity] ? EVERY_ROOM : room[entity], this.#matrix, this.#slices, cuts > 0);
    this.#keepPieces(mesh, 1 + cuts);
  }

  #keepPieces({ slots }: Mirrored, count: number): void {
    while (slots.length > count) {
      const slot = slots.pop() as number;
      this.#world.resource(Batches).delete(slot);
      this.#world.resource(Instances).release(slot);
    }
  }

  /** Puts a piece beyond each aperture that the mesh reaches, sets the planes that cut the mesh itself, and returns how many. */
  #cutAtApertures(mesh: Mirrored): number {
    const traveler = rootOf(this.#world, mesh.entity);
    if (!this.#world.has(traveler, Straddling)) return 0;
    const { byEntity } = this.#world.resource(Openings);
    const overlap = OVERLAP * this.#world.columns(Traveler).scale[traveler];
    let cuts = 0;
    for (const portal of this.#world.columns(Straddling).portals[traveler]) {
      const entry = byEntity.get(portal.aperture as Entity) as Opening;
      const exit = byEntity.get(portal.beyond as Entity) as Opening;
      const sphere = this.#spheres.round(mesh.entity, this.#matrix);
      if (heightAbove(frontOf(entry, 0, this.#farSlices[0]), sphere) > sphere[RADIUS]) continue;
      const mapping = through(entry, exit, 'drawn', this.#through);
      mat4d.multiply(mapping.matrix(this.#farMatrix), this.#matrix, this.#farMatrix);
      frontOf(entry, overlap, this.#slices[cuts++]);
      frontOf(exit, overlap * mapping.scale, this.#farSlices[0]);
      this.#putPiece(mesh, cuts, exit.drawn.room, this.#farMatrix, this.#farSlices, true);
    }
    return cuts;
  }

  #putPiece(mesh: Mirrored, piece: number, room: Entity, matrix: Float64Array, slices: readonly Plane[], isSliced: boolean): void {
    const { entity, outfit, slots } = mesh;
    const table = this.#world.resource(Instances);
    while (slots.length <= piece) slots.push(table.claim());
    table.write(slots[piece], entity, outfit, matrix, slices);
    const look = this.#look;
    look.outfit = outfit;
    look.vertices = this.#world.resource(OwnVertices).get(entity) ?? outfit.geometry.vertices.buffer;
    look.isMirrored = determinant(matrix) < 0;
    look.isSliced = isSliced;
    this.#world.resource(Batches).put(slots[piece], room, look, this.#spheres.round(entity, matrix));
  }
}

function frontOf(opening: Opening, overlap: number, out: Plane): Plane {
  planeOf(opening.drawn.pose, 1, out)[OFFSET] += overlap;
  return out;
}

const Mirror = deviceResource('MeshMirror', (world) => new MeshMirror(world));
