import { Bounds } from '../../components/mesh.ts';
import { Straddling } from '../../components/portal.ts';
import { ChildOf, DrawnTransform } from '../../components/transform.ts';
import { componentValue } from '../../engine/ecs/component.ts';
import type { Entity } from '../../engine/ecs/entity.ts';
import { changed, query } from '../../engine/ecs/query.ts';
import { resource } from '../../engine/ecs/resource.ts';
import type { World } from '../../engine/ecs/world.ts';
import { MATRIX_LANES } from '../../engine/math/matrix.ts';
import { vector3 } from '../../engine/math/vector.ts';
import { rootOf } from '../transform/hierarchy.ts';
import { Drawn } from '../transform/interpolate-transforms.ts';
import { Pose } from '../transform/pose.ts';
import { type Journey, Journeys } from './journey.ts';
import { ON_PLANE, type Opening } from './opening.ts';
import { Openings } from './openings.ts';
import { Reach } from './reach.ts';
import { type Router, Sweep } from './sweep.ts';

/** A traveler can be drawn reaching into this many apertures at once: both ends of a short corridor. */
export const MOST_STRADDLES = 2;

const Redrawn = query(changed(DrawnTransform, Bounds));
const Reparented = query(changed(ChildOf));

/**
 * A frame shows a traveler between two steps, so it may be drawn on the other side of an aperture from where the simulation
 * has it. This picks the side, and finds the apertures that it reaches into from there.
 */
export function placeTravelers(world: World): void {
  const { byEntity, byRoom, toPlace, between } = world.resource(Journeys);
  const { disturbedRooms } = world.resource(Openings);
  for (const entity of world.query(Redrawn).entities) {
    const journey = byEntity.get(rootOf(world, entity));
    if (journey) toPlace.add(journey);
  }
  for (const room of disturbedRooms) for (const journey of byRoom.in(room)) toPlace.add(journey);
  if (disturbedRooms.size > 0 || hasAnyFamilyShrunk(world)) for (const journey of between) toPlace.add(journey);
  if (disturbedRooms.size > 0) world.resource(Openings).settle();
  for (const journey of toPlace.items) {
    if (world.resource(Placing).place(journey)) between.add(journey);
    else between.delete(journey);
  }
  toPlace.sift();
}

/** A part that has gone no longer says whose it was, and it may have been all that reached an aperture. */
function hasAnyFamilyShrunk(world: World): boolean {
  return world.removed(Bounds).length + world.removed(ChildOf).length + world.query(Reparented).length > 0;
}

class Placer implements Router {
  readonly #world: World;
  readonly #sweep: Sweep;
  readonly #reach: Reach;
  readonly #pose = new Pose();
  readonly #matrix = new Float64Array(MATRIX_LANES);
  readonly #point = vector3();
  #journey!: Journey;

  constructor(world: World) {
    this.#world = world;
    this.#sweep = new Sweep(world.resource(Openings), 'simulated', 'drawn');
    this.#reach = new Reach(world, 'drawn');
  }

  route(opening: Opening): Opening | null {
    return this.#journey.beyond(opening, 'drawn');
  }

  /** Returns whether any of the traveler is drawn through an aperture. */
  place(journey: Journey): boolean {
    this.#journey = journey;
    this.#pickSide(journey);
    const portals = this.#findStraddles(journey);
    if (portals) this.#world.add(journey.traveler, componentValue(Straddling, { portals }));
    else if (this.#world.has(journey.traveler, Straddling)) this.#world.remove(journey.traveler, Straddling);
    return journey.isDisplaced || portals !== undefined;
  }

  #pickSide(journey: Journey): void {
    const drawn = this.#world.resource(Drawn);
    const pivot = journey.pivotBy(drawn.undisplacedPose(journey.traveler, this.#pose).matrix(this.#matrix), 0, this.#point);
    const { hops, room, through, to } = this.#sweep.begin(journey.room, journey.anchor, pivot).finish(this);
    if (hops > 0) drawn.displace(journey.traveler, room, through);
    else if (journey.isDisplaced) drawn.updateFamily(journey.traveler);
    journey.isDisplaced = hops > 0;
    journey.drawnPivot.set(to);
    journey.drawnRoom = room;
    journey.drawnScale = through.scale;
  }

  #findStraddles({ traveler, drawnRoom, drawnPivot, admitted }: Journey): { aperture: Entity; beyond: Entity }[] | undefined {
    const radius = this.#reach.radiusAbout(traveler, drawnPivot);
    if (radius < this.#sweep.clearance) return undefined;
    let found: { aperture: Entity; beyond: Entity }[] | undefined;
    for (const opening of this.#world.resource(Openings).drawn.in(drawnRoom)) {
      if (radius < opening.clearanceOf(drawnPivot)) continue;
      const local = opening.drawn.pose.localPoint(drawnPivot, this.#point);
      const isInside = opening.contains(local[0], local[1]) || admitted.includes(opening);
      if (local[2] < -ON_PLANE || !isInside || this.#sweep.passedFromBehind.includes(opening)) continue;
      const beyond = this.route(opening);
      if (!beyond || !this.#reach.touches(traveler, opening)) continue;
      found ??= [];
      if (found.push({ aperture: opening.entity, beyond: beyond.entity }) === MOST_STRADDLES) break;
    }
    return found;
  }
}

const Placing = resource('Placing', (world) => new Placer(world));
