import { PortalLink } from '../../components/portal.ts';
import { DrawnTransform, GlobalTransform } from '../../components/transform.ts';
import { readVector } from '../../engine/ecs/column.ts';
import type { Entity } from '../../engine/ecs/entity.ts';
import { resource } from '../../engine/ecs/resource.ts';
import type { World } from '../../engine/ecs/world.ts';
import { isSimilarity, MATRIX_LANES } from '../../engine/math/matrix.ts';
import { takeSimilarity } from '../../engine/math/similarity.ts';
import { ByRoom } from './by-room.ts';
import { type Moment, Opening } from './opening.ts';

/** Every aperture in a world, by entity and by room. */
export class OpeningIndex {
  readonly byEntity = new Map<Entity, Opening>();
  readonly simulated = new ByRoom<Opening>();
  readonly drawn = new ByRoom<Opening>();
  /** Moved since the last crossing pass, and moved by it. */
  readonly aboutToMove = new Set<Opening>();
  readonly moving = new Set<Opening>();
  /** Rooms in which an aperture has changed in any way since the travelers there were last placed. */
  readonly disturbedRooms = new Set<Entity>();
  /** Goes up whenever any aperture is placed. */
  placings = 0;
  /** How many times that has been emptied. */
  #settlings = 0;
  readonly #world: World;
  readonly #matrix = new Float64Array(MATRIX_LANES);

  constructor(world: World) {
    this.#world = world;
  }

  /** Differs from what it was if any aperture or link has changed since. */
  get revision(): number {
    return 2 * this.#settlings + Math.min(this.disturbedRooms.size, 1);
  }

  settle(): void {
    this.disturbedRooms.clear();
    this.#settlings++;
  }

  add(entity: Entity): Opening {
    const opening = new Opening(entity);
    this.byEntity.set(entity, opening);
    this.jump(opening);
    return opening;
  }

  delete(opening: Opening): void {
    this.byEntity.delete(opening.entity);
    this.simulated.delete(opening);
    this.drawn.delete(opening);
    this.aboutToMove.delete(opening);
    this.moving.delete(opening);
    this.disturbedRooms.add(opening.drawn.room);
  }

  /** Puts the aperture where its entity is, with no motion for a sweep to see. */
  jump(opening: Opening): void {
    this.place(opening, 'previous');
    this.place(opening, 'simulated');
    this.aboutToMove.delete(opening);
  }

  place(opening: Opening, moment: Moment): void {
    const { matrix, room, jumps } = moment === 'drawn' ? this.#world.columns(DrawnTransform) : this.#world.columns(GlobalTransform);
    const placement = opening[moment];
    const wasValid = placement.isValid;
    placement.isValid = isSimilarity(readVector(matrix, opening.entity, this.#matrix));
    if (placement.isValid) takeSimilarity(this.#matrix, placement.pose);
    placement.jumps = jumps[opening.entity];
    if (moment === 'drawn') this.disturbedRooms.add(placement.room).add(room[opening.entity]);
    if (moment === 'drawn' && placement.isValid !== wasValid) this.#disturbPartners(opening);
    placement.room = room[opening.entity];
    opening.notePlacements();
    this.placings++;
    if (moment !== 'previous') this[moment].put(opening, placement.room);
  }

  /** Whether an aperture is distorted also decides whether the other ends of its links lead anywhere. */
  #disturbPartners({ entity, declaredExit }: Opening): void {
    for (const partner of [declaredExit, ...this.#world.sources(entity, PortalLink)]) {
      const opening = this.byEntity.get(partner);
      if (opening) this.disturbedRooms.add(opening.drawn.room);
    }
  }
}

export const Openings = resource('Openings', (world) => new OpeningIndex(world));
