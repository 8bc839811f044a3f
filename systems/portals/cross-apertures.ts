import { vec3d } from 'wgpu-matrix';
import { GlobalTransform, StepMotion } from '../../components/transform.ts';
import { resource } from '../../engine/ecs/resource.ts';
import type { World } from '../../engine/ecs/world.ts';
import { MATRIX_LANES } from '../../engine/math/matrix.ts';
import { vector3 } from '../../engine/math/vector.ts';
import { propagateTransforms } from '../transform/propagate-transforms.ts';
import { carryAcross } from './carry-across.ts';
import { type Journey, Journeys } from './journey.ts';
import { ON_PLANE, type Opening } from './opening.ts';
import { Openings } from './openings.ts';
import { Reach } from './reach.ts';
import { type Router, Sweep } from './sweep.ts';

/**
 * Takes through each traveler that went into an aperture in this step, or that an aperture passed over.
 * The sweep is exact, so it needs no cooldown and no nudge at the exit.
 */
export function crossApertures(world: World): void {
  const { toSweep, byRoom } = world.resource(Journeys);
  const crossing = world.resource(Crossing);
  for (const opening of world.resource(Openings).moving) for (const journey of byRoom.in(opening.simulated.room)) toSweep.add(journey);
  for (const journey of toSweep.items) crossing.sweep(journey);
  world.run(propagateTransforms);
  for (const journey of toSweep.items) if (remembersApproach(journey)) crossing.forgetApproaches(journey);
  toSweep.sift(remembersApproach);
}

function remembersApproach(journey: Journey): boolean {
  return journey.approaches.size > 0;
}

class Crosser implements Router {
  readonly #world: World;
  readonly #sweep: Sweep;
  readonly #reach: Reach;
  readonly #openings;
  readonly #journeys;
  readonly #matrices: Float64Array;
  readonly #jumps: Float64Array;
  readonly #point = vector3();
  #journey!: Journey;

  constructor(world: World) {
    this.#world = world;
    this.#sweep = new Sweep(world.resource(Openings), 'previous', 'simulated');
    this.#reach = new Reach(world, 'simulated');
    this.#openings = world.resource(Openings);
    this.#journeys = world.resource(Journeys);
    this.#matrices = world.columns(GlobalTransform).matrix;
    this.#jumps = world.columns(StepMotion).jumps;
  }

  route(opening: Opening): Opening | null {
    return this.#journey.exitFrom(opening, 'simulated');
  }

  sweep(journey: Journey): void {
    const { traveler, anchor } = journey;
    const pivot = journey.pivotBy(this.#matrices, traveler * MATRIX_LANES, this.#point);
    journey.clearance -= vec3d.distance(anchor, pivot);
    if (journey.clearance > 0 && journey.clearAt === this.#openings.placings) vec3d.copy(pivot, anchor);
    else this.#follow(journey, pivot);
    journey.jumps = this.#jumps[traveler];
    this.#journeys.toPlace.add(journey);
  }

  #follow(journey: Journey, pivot: Float64Array): void {
    const { traveler, anchor, approaches } = journey;
    const sweep = this.#sweep.begin(journey.room, anchor, pivot);
    this.#journey = journey;
    while (sweep.next(this)) {
      carryAcross(this.#world, traveler, sweep);
      this.#rememberPassesFromBehind();
      approaches.set(sweep.exit, { entry: sweep.entry, isClear: false });
    }
    this.#rememberPassesFromBehind();
    vec3d.copy(sweep.to, anchor);
    if (sweep.hops > 0) this.#journeys.byRoom.put(journey, sweep.room);
    journey.room = sweep.room;
    journey.clearance = sweep.clearance;
    journey.clearAt = this.#openings.placings;
  }

  forgetApproaches({ traveler, anchor, room, approaches }: Journey): void {
    for (const [opening, approach] of approaches) {
      const isInFront = opening.simulated.room === room && opening.simulated.pose.localPoint(anchor, this.#point)[2] >= -ON_PLANE;
      const isClear = !isInFront || !this.#reach.touches(traveler, opening);
      if (isClear && approach.isClear) approaches.delete(opening);
      approach.isClear = isClear;
    }
  }

  /** Frames trace the step backwards, and must not take these for ways in. */
  #rememberPassesFromBehind(): void {
    for (const opening of this.#sweep.passedFromBehind) this.#journey.approaches.set(opening, { entry: null, isClear: false });
  }
}

const Crossing = resource('Crossing', (world) => new Crosser(world));
