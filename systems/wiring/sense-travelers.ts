import { Aperture, Crossed } from '../../components/portal.ts';
import { GlobalTransform } from '../../components/transform.ts';
import { Arriving, Gateway, Occupants, Trigger, TriggerLeft } from '../../components/wiring.ts';
import type { Entity } from '../../engine/ecs/entity.ts';
import { changed, query } from '../../engine/ecs/query.ts';
import type { World } from '../../engine/ecs/world.ts';
import { senseGateway } from './gateways.ts';
import { type Change, occupantsOf, setOccupant } from './occupants.ts';
import { hasSensors, Paths } from './paths.ts';
import { senseTrigger } from './triggers.ts';
import { activateSource, hold, runWires, type Signal } from './wires.ts';

const Arrivals = query(Arriving);
const SENSORS = [
  { all: query(Trigger), edited: query(Trigger, changed(Trigger, GlobalTransform)), sense: senseTrigger },
  { all: query(Gateway), edited: query(Gateway, changed(Gateway, Aperture, GlobalTransform)), sense: senseGateway },
];

/** Finds all that the step's paths met, and then acts on it in the order in which it was met. */
export function senseTravelers(world: World): void {
  const crossings = world.read(Crossed);
  if (!hasSensors(world) && world.query(Arrivals).length === 0) return;
  const changes = findChanges(world, new Paths(world, crossings)).sort((a, b) => a.time - b.time);
  const landed = new Set(world.query(Arrivals));
  for (const traveler of landed) world.remove(traveler, Arriving);
  for (const change of changes) {
    const { traveler, effect } = change;
    const isLeaving = effect === 'leave' || effect === 'forget';
    // One that has been sent never went the rest of its path.
    const isMoot = isLeaving ? !occupantsOf(world, change.source).includes(traveler) : world.has(traveler as Entity, Arriving);
    if (!isMoot) apply(world, change, landed.has(traveler as Entity));
  }
}

function findChanges(world: World, paths: Paths): Change[] {
  const { room } = world.columns(GlobalTransform);
  const changes: Change[] = [];
  for (const { all, edited, sense } of SENSORS) {
    const fresh = new Set(world.query(edited).entities);
    for (const source of world.query(all).entities) {
      const isQuiet = !fresh.has(source) && !paths.isStirred(room[source] as Entity) && !world.has(source, Occupants);
      if (!isQuiet) changes.push(...sense(world, source, paths, fresh.has(source)));
    }
  }
  return changes;
}

function apply(world: World, { source, traveler, effect }: Change, hasLanded: boolean): void {
  const user = traveler && world.isAlive(traveler) ? traveler : null;
  const signal: Signal = { source, user, canSend: !hasLanded };
  const wasHeld = world.has(source, Occupants);
  setOccupant(world, source, traveler, effect !== 'leave' && effect !== 'forget');
  if (effect === 'send' || effect === 'enter') activateSource(world, { ...signal, canSend: effect === 'send' || !hasLanded });
  if (effect === 'leave') {
    world.send(TriggerLeft, { source, user });
    runWires(world, 'left', signal);
  }
  if (world.has(source, Trigger) && wasHeld !== world.has(source, Occupants)) hold(world, source, !wasHeld);
}
