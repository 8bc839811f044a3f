import { RigidBody } from '../../components/physics.ts';
import { Traveler } from '../../components/portal.ts';
import { type Entity, NO_ENTITY } from '../../engine/ecs/entity.ts';
import { resource } from '../../engine/ecs/resource.ts';
import type { World } from '../../engine/ecs/world.ts';
import { vector3 } from '../../engine/math/vector.ts';
import { rootOf } from '../transform/hierarchy.ts';
import { ByRoom } from './by-room.ts';
import type { Moment, Opening } from './opening.ts';
import { Worklist } from './worklist.ts';

/** A solver in 32-bit floats cannot hold a body at more than this many times its size, or less than one part in this. */
const WIDEST_BODY_SCALE = 1000;

/** How a traveler came to be in front of an aperture, remembered until it is well clear of it. */
export interface Approach {
  /** The entry that it came through, or `null` if it came round from behind. */
  readonly entry: Opening | null;
  /** It was wholly in front at the end of the last step. The frames until the next may still show it touching. */
  isClear: boolean;
}

/** What the portal systems know about one traveler. */
export class Journey {
  readonly traveler: Entity;
  /** Where the last crossing pass left its pivot: the one point whose room is beyond doubt. */
  readonly anchor = vector3();
  /** How far the anchor can go and meet no aperture, while the openings' `placings` is still `clearAt`. */
  clearance = 0;
  clearAt = -1;
  room = NO_ENTITY;
  jumps = -1;
  readonly approaches = new Map<Opening, Approach>();
  /** Apertures that physics has let part of it into. A pole may come in at a slant, with its pivot still outside the outline. */
  admitted: readonly Opening[] = [];
  /** Apertures that are not there for this traveler alone. */
  barred: readonly Entity[] = [];
  /** Where this frame draws its pivot, and how much larger than the simulation has it. */
  readonly drawnPivot = vector3();
  drawnRoom = NO_ENTITY;
  drawnScale = 1;
  isDisplaced = false;
  readonly #world: World;

  constructor(world: World, traveler: Entity) {
    this.#world = world;
    this.traveler = traveler;
  }

  /** Where the traveler comes out if it goes into this aperture. It cannot go through one that it is carrying. */
  exitFrom(opening: Opening, moment: Moment): Opening | null {
    const exit = opening.passage?.viewOnly || this.barred.includes(opening.entity) ? null : opening.exitAt(moment);
    return exit && !this.#carries(opening) && !this.#carries(exit) && this.#canScale(opening, exit, moment) ? exit : null;
  }

  /**
   * Where the part of the traveler that is behind this aperture really is. That is back at the entry if it has just come out,
   * even of a one-way link, and nowhere special if it came round from behind.
   */
  beyond(opening: Opening, moment: Moment): Opening | null {
    const approach = this.approaches.get(opening);
    if (!approach) return this.exitFrom(opening, moment);
    if (!approach.entry) return null;
    return approach.entry.exitAt(moment) === opening ? approach.entry : this.exitFrom(opening, moment);
  }

  /** The traveler's pivot, given the matrix at index `at` as its pose. */
  pivotBy(matrix: Float64Array, at: number, out: Float64Array): Float64Array {
    const { pivot } = this.#world.columns(Traveler);
    const p = this.traveler * 3;
    for (let i = at; i < at + 3; i++) {
      out[i - at] = matrix[i] * pivot[p] + matrix[i + 4] * pivot[p + 1] + matrix[i + 8] * pivot[p + 2] + matrix[i + 12];
    }
    return out;
  }

  #canScale(entry: Opening, exit: Opening, moment: Moment): boolean {
    if (!this.#world.has(this.traveler, RigidBody)) return true;
    const ratio = (exit.halfWidth * exit.at(moment).pose.scale) / (entry.halfWidth * entry.at(moment).pose.scale);
    if (ratio === 1) return true;
    const scale = this.#world.columns(Traveler).scale[this.traveler];
    return Math.abs(Math.log(scale * ratio)) <= Math.max(Math.log(WIDEST_BODY_SCALE), Math.abs(Math.log(scale))) + 1e-6;
  }

  #carries(opening: Opening): boolean {
    return rootOf(this.#world, opening.entity) === this.traveler;
  }
}

class JourneyIndex {
  readonly byEntity = new Map<Entity, Journey>();
  readonly byRoom = new ByRoom<Journey>();
  /** For the next crossing pass: those that have moved, or that remember an approach. */
  readonly toSweep: Worklist<Journey>;
  /** For the next frame: those whose drawn side or straddling may have changed though they have not moved. */
  readonly toPlace: Worklist<Journey>;
  /** Drawn in more than one room, or in another than their own, so a change in any room may concern them. */
  readonly between = new Set<Journey>();

  constructor({ maxEntities }: World) {
    this.toSweep = new Worklist(maxEntities);
    this.toPlace = new Worklist(maxEntities);
  }

  delete(journey: Journey): void {
    this.byEntity.delete(journey.traveler);
    this.byRoom.delete(journey);
    this.between.delete(journey);
  }

  /** Call it after deleting any number of journeys. */
  forgetDeleted(): void {
    const isKept = (journey: Journey): boolean => this.byEntity.get(journey.traveler) === journey;
    this.toSweep.sift(isKept);
    this.toPlace.sift(isKept);
  }
}

export const Journeys = resource('Journeys', (world) => new JourneyIndex(world));

export function isBarred(world: World, traveler: Entity, aperture: Entity): boolean {
  return world.resource(Journeys).byEntity.get(traveler)?.barred.includes(aperture) ?? false;
}
