import { mat4d } from 'wgpu-matrix';
import { Character } from '../../../../components/character.ts';
import { Mesh } from '../../../../components/mesh.ts';
import { Model, ModelNode } from '../../../../components/model.ts';
import { Collider } from '../../../../components/physics.ts';
import type { Geometry } from '../../../../engine/assets/geometry.ts';
import type { Entity } from '../../../../engine/ecs/entity.ts';
import type { World } from '../../../../engine/ecs/world.ts';
import { determinant } from '../../../../engine/math/matrix.ts';
import { faultOfCollider, takesMeshShape } from '../../../../systems/physics/collider-rules.ts';
import { type Form, pointForm, rapierShape } from '../../../../systems/physics/form.ts';
import { coveredMeshes, meshForm } from '../../../../systems/physics/mesh-form.ts';
import { bodyEntityOf, moverOf } from '../../../../systems/physics/ownership.ts';
import { Rapier } from '../../../../systems/physics/rapier.ts';
import { drawnMatrix, drawnRoom } from '../picking/hit-meshes.ts';
import { edgesOf, FIGURES, type Figure } from './figures.ts';
import { isAtEye } from './markers.ts';
import { boxed, type Pen, type Sketch } from './sketch.ts';

const COLORS = { fixed: '#2fd158', body: '#ffe14d', sensor: '#e08bff' } as const;

type Piece = readonly [figure: Figure, matrix: Float64Array];

/** Draws colliders in the shapes that physics gives them. Finding edges and hulls is slow, so it keeps them. */
export class ColliderArtist {
  readonly #world: World;
  readonly #meshEdges = new WeakMap<Geometry, Figure>();
  /** In each entity's own coordinates. */
  readonly #ownEdges = new Map<Entity, Piece>();
  /** In its room's. */
  readonly #placed = new Map<Entity, readonly Piece[]>();

  constructor(world: World) {
    this.#world = world;
  }

  /** For when a collider or what it covers may have changed. */
  forgetShapes(): void {
    this.#ownEdges.clear();
    this.forgetPlaces();
  }

  forgetPlaces(): void {
    this.#placed.clear();
  }

  sketch(sketch: Sketch, entity: Entity, emphasis?: Pen): void {
    const world = this.#world;
    const room = drawnRoom(world, entity);
    if (!sketch.rooms.has(room)) return;
    if (world.has(entity, Character) && isAtEye(world, entity, world.get(entity, Character).height)) return;
    const isSensor = world.has(entity, Collider) && world.columns(Collider).sensor[entity] === 1;
    const pen = emphasis ?? { color: COLORS[isSensor ? 'sensor' : moverOf(world, entity) ? 'body' : 'fixed'], width: 1.5 };
    const pieces = this.#placed.get(entity) ?? this.#piecesOf(entity);
    this.#placed.set(entity, pieces);
    for (const [figure, matrix] of pieces) sketch.add(room, figure, matrix, pen);
  }

  #piecesOf(entity: Entity): Piece[] {
    const world = this.#world;
    const matrix = drawnMatrix(world, entity);
    if (world.has(entity, Character)) {
      const { radius, height } = world.get(entity, Character);
      return capsule(mat4d.translate(matrix, [0, height / 2, 0]), radius, height);
    }
    if (!world.has(entity, Collider) || determinant(matrix) === 0) return [];
    const collider = world.get(entity, Collider);
    const isBorrowed = takesMeshShape(collider);
    const meshes = isBorrowed ? coveredMeshes(world, entity) : [];
    if (meshes.length > 0) return this.#piecesOfMeshes(entity, meshes);
    const borrowed = isBorrowed && world.has(entity, Mesh) && world.get(entity, Mesh);
    const isAwaited = isBorrowed && (world.has(entity, Model) || world.has(entity, ModelNode));
    if (!borrowed && (isAwaited || faultOfCollider(collider))) return [];
    const { shape, size, radius } = borrowed || collider;
    if (shape === 'sphere') return [[FIGURES.sphere, boxed(matrix, [radius, radius, radius])]];
    if (shape === 'capsule') return capsule(matrix, radius, collider.height);
    if (shape !== 'hull' && shape !== 'mesh')
      return [
        [
          FIGURES.box,
          boxed(
            matrix,
            size.map((side) => side / 2),
          ),
        ],
      ];
    const points = (): Float64Array[] => collider.points.map((point) => Float64Array.from(point));
    return [this.#pieceOfForm(entity, () => pointForm(points(), shape === 'mesh' ? collider.triangles : undefined))];
  }

  #piecesOfMeshes(entity: Entity, meshes: readonly Entity[]): Piece[] {
    const world = this.#world;
    const { shape, sensor } = world.get(entity, Collider);
    const isHull = shape === 'hull' || (shape === 'auto' && (sensor || bodyEntityOf(world, entity) !== null));
    if (isHull && world.hasResource(Rapier)) return [this.#pieceOfForm(entity, () => meshForm(world, entity, meshes))];
    return meshes.map((mesh) => {
      const geometry = world.columns(Mesh).geometry[mesh] as Geometry;
      const edges = this.#meshEdges.get(geometry) ?? edgesOf(geometry);
      this.#meshEdges.set(geometry, edges);
      return [edges, drawnMatrix(world, mesh)];
    });
  }

  #pieceOfForm(entity: Entity, make: () => Form): Piece {
    const piece = this.#ownEdges.get(entity) ?? outlineOf(this.#world, make());
    this.#ownEdges.set(entity, piece);
    return [piece[0], mat4d.multiply(drawnMatrix(this.#world, entity), piece[1])];
  }
}

/** Only physics can wrap a hull. In a game that has none, it is shown as the box round it. */
function outlineOf(world: World, form: Form): Piece {
  const matrix = form.pose.matrix();
  if (form.kind === 'mesh') return [edgesOf({ positions: form.points.flatMap((point) => [...point]), indices: form.triangles }), matrix];
  const shape = world.hasResource(Rapier) ? rapierShape(world.resource(Rapier), form).intoRaw() : undefined;
  const hull = shape?.convexMeshData();
  const edges = hull && edgesOf({ positions: hull.vertices, indices: hull.indices });
  hull?.free();
  shape?.free();
  return edges ? [edges, matrix] : [FIGURES.box, boxed(matrix, form.half)];
}

function capsule(matrix: Float64Array, radius: number, height: number): Piece[] {
  const waist = Math.max(height / 2 - radius, 0);
  const caps = [-waist, waist].map((y): Piece => [FIGURES.sphere, boxed(matrix, [radius, radius, radius], [0, y, 0])]);
  return [...caps, [FIGURES.staves, boxed(matrix, [radius, waist, radius])]];
}
