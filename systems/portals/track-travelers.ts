import { TravelerMemory } from '../../components/memory.ts';
import { Straddling, Traveler } from '../../components/portal.ts';
import { ChildOf, GlobalTransform } from '../../components/transform.ts';
import type { Entity } from '../../engine/ecs/entity.ts';
import { changed, query, without } from '../../engine/ecs/query.ts';
import type { World } from '../../engine/ecs/world.ts';
import { MATRIX_LANES } from '../../engine/math/matrix.ts';
import { Drawn } from '../transform/interpolate-transforms.ts';
import { Journey, Journeys } from './journey.ts';
import type { Opening } from './opening.ts';
import { Openings } from './openings.ts';

const Moved = query(Traveler, without(ChildOf), changed(GlobalTransform, Traveler));
const Reminded = query(TravelerMemory);
const Adopted = query(Traveler, changed(ChildOf));

/** Gives each traveler a journey, and starts it afresh from wherever the traveler has jumped to. */
export function trackTravelers(world: World): void {
  const journeys = world.resource(Journeys);
  const { matrix, room, jumps } = world.columns(GlobalTransform);
  const count = journeys.byEntity.size;
  for (const entity of world.removed(Traveler)) endJourney(world, entity);
  for (const entity of world.query(Adopted).entities) endJourney(world, entity);
  if (journeys.byEntity.size < count) journeys.forgetDeleted();
  for (const entity of world.query(Moved).entities) {
    const journey = journeys.byEntity.get(entity) ?? new Journey(world, entity);
    journeys.toSweep.add(journey);
    if (journey.room === room[entity] && journey.jumps === jumps[entity]) continue;
    journey.pivotBy(matrix, entity * MATRIX_LANES, journey.anchor);
    journey.clearance = 0;
    journey.room = room[entity];
    journey.jumps = jumps[entity];
    journey.approaches.clear();
    journey.admitted = [];
    journeys.byEntity.set(entity, journey);
    journeys.byRoom.put(journey, journey.room);
    journeys.toPlace.add(journey);
  }
  for (const entity of world.query(Reminded).entities) remind(world, entity);
}

function remind(world: World, traveler: Entity): void {
  const { byEntity, toSweep, toPlace } = world.resource(Journeys);
  const journey = byEntity.get(traveler);
  const openingOf = (entity: Entity | null): Opening | null => world.resource(Openings).byEntity.get(entity as Entity) ?? null;
  for (const { aperture, entry } of world.get(traveler, TravelerMemory).approaches) {
    const opening = openingOf(aperture);
    if (!journey || !opening) continue;
    journey.approaches.set(opening, { entry: openingOf(entry), isClear: false });
    for (const list of [toSweep, toPlace]) list.add(journey);
  }
  world.remove(traveler, TravelerMemory);
}

function endJourney(world: World, entity: Entity): void {
  const journeys = world.resource(Journeys);
  const journey = journeys.byEntity.get(entity);
  if (!journey) return;
  journeys.delete(journey);
  world.remove(entity, Straddling);
  if (journey.isDisplaced) world.resource(Drawn).updateFamily(entity);
}
