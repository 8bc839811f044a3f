import { mat4d } from 'wgpu-matrix';
import { Character } from '../../../../components/character.ts';
import { Mesh } from '../../../../components/mesh.ts';
import { Collider } from '../../../../components/physics.ts';
import { Interior } from '../../../../components/room.ts';
import { Transform } from '../../../../components/transform.ts';
import { type Entity, NO_ENTITY } from '../../../../engine/ecs/entity.ts';
import { query } from '../../../../engine/ecs/query.ts';
import type { World } from '../../../../engine/ecs/world.ts';
import { determinant } from '../../../../engine/math/matrix.ts';
import { Openings } from '../../../../systems/portals/openings.ts';
import { Plan } from '../../../../systems/portals/plan.ts';
import { familyOf } from '../../../../systems/transform/hierarchy.ts';
import type { Ghost } from '../errand.ts';
import { extentOf } from '../extent.ts';
import type { Overlays } from '../options.ts';
import { drawnMatrix, drawnRoom, meshesIn } from '../picking/hit-meshes.ts';
import { sketchGhost, sketchOpening } from './apertures.ts';
import { ColliderArtist } from './colliders.ts';
import { FIGURES } from './figures.ts';
import { guidesOf } from './guides.ts';
import { type Marker, sketchMarker } from './markers.ts';
import { boxed, type Pen, Sketch } from './sketch.ts';

export interface Subjects {
  readonly overlays: Overlays;
  readonly markers: readonly Marker[];
  readonly selected: readonly Entity[];
  readonly hovered?: Entity;
  readonly ghost?: Ghost;
}

const SELECTED: Pen = { color: '#ff8a1f', width: 2.5 };
/** What is selected shows faintly through whatever hides it. */
const BURIED: Pen = { ...SELECTED, width: 1.5, opacity: 0.4, lift: 1 };
const HOVERED: Pen = { color: '#ffffff', width: 2 };
/** An unlit room's walls are all one colour, and would have no corners without it. */
const CORNERS: Pen = { color: '#000000', width: 1, opacity: 0.35 };
const GRID: Pen = { color: '#8b93a1', width: 1, opacity: 0.3, lift: 0 };

const SOLIDS = [query(Collider), query(Character)];
const Interiors = query(Interior);

/** Decides what lines a frame has. It needs no GPU. */
export class OverlayArtist {
  readonly colliders: ColliderArtist;
  readonly #world: World;

  constructor(world: World) {
    this.#world = world;
    this.colliders = new ColliderArtist(world);
  }

  sketch({ overlays, markers, selected, hovered, ghost }: Subjects): Sketch {
    const world = this.#world;
    const sketch = new Sketch(world.resource(Plan).views.map(({ room }) => room));
    if (overlays.markers) this.#sketchRooms(sketch);
    const solids = overlays.colliders ? SOLIDS.flatMap((solid) => world.query(solid).entities) : markers.map(({ entity }) => entity);
    for (const entity of solids) if (overlays.colliders || !world.has(entity, Character)) this.colliders.sketch(sketch, entity);
    for (const room of overlays.apertures ? sketch.rooms.keys() : []) {
      for (const opening of world.resource(Openings).drawn.in(room ?? NO_ENTITY)) sketchOpening(sketch, world, opening);
    }
    const emphases = new Map<Entity | undefined, Pen>([[hovered, HOVERED], ...selected.map((entity) => [entity, SELECTED] as const)]);
    for (const { entity, room, figure, matrix, color } of overlays.markers ? guidesOf(world) : []) {
      sketch.add(room, figure, matrix, emphases.get(entity) ?? { color, width: 1.5 });
    }
    for (const marker of markers) sketchMarker(sketch, world, marker, emphases.get(marker.entity));
    if (hovered && !world.has(hovered, Interior)) this.#outline(sketch, hovered, HOVERED);
    for (const pen of [BURIED, SELECTED]) for (const entity of selected) this.#outline(sketch, entity, pen);
    if (ghost) sketchGhost(sketch, ghost);
    return sketch;
  }

  /** One with nothing in it has a grid, of metres, to find one's way by. */
  #sketchRooms(sketch: Sketch): void {
    const world = this.#world;
    const furnished = new Set<Entity | null>();
    for (const interior of world.query(Interiors)) {
      const { walls } = world.get(interior, Interior);
      furnished.add(drawnRoom(world, interior));
      if (walls) this.#outline(sketch, interior, CORNERS);
    }
    for (const room of sketch.rooms.keys()) {
      if (!furnished.has(room) && meshesIn(world, room).length === 0) sketch.add(room, FIGURES.grid, mat4d.uniformScaling(10), GRID);
    }
  }

  #outline(sketch: Sketch, entity: Entity, pen: Pen): void {
    const world = this.#world;
    if (!world.has(entity, Transform) || !sketch.rooms.has(drawnRoom(world, entity))) return;
    const [room, matrix] = [drawnRoom(world, entity), drawnMatrix(world, entity)];
    const opening = world.resource(Openings).byEntity.get(entity);
    const parts = world.has(entity, Mesh) ? [entity] : familyOf(world, entity).filter((member) => world.has(member, Mesh));
    if (opening) {
      sketchOpening(sketch, world, opening, pen);
    } else if (world.has(entity, Interior)) {
      const half = world.get(entity, Interior).size.map((side) => side / 2);
      sketch.add(room, FIGURES.box, boxed(matrix, half, [0, half[1], 0]), pen);
    } else if (parts.length > 0 && determinant(matrix) !== 0) {
      const { pose, half } = extentOf(world, parts, mat4d.inverse(matrix));
      sketch.add(room, FIGURES.box, boxed(matrix, half, pose.position), pen);
    } else {
      this.colliders.sketch(sketch, entity, pen);
    }
  }
}
