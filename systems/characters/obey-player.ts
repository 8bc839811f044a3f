import { Camera } from '../../components/camera.ts';
import { Carrier, CarryActions, Holding, Steering } from '../../components/character.ts';
import { FirstPerson } from '../../components/first-person.ts';
import { Input } from '../../components/input.ts';
import { LocalPlayer } from '../../components/net.ts';
import { GhostUsers } from '../../components/wiring.ts';
import type { Entity } from '../../engine/ecs/entity.ts';
import { query, without } from '../../engine/ecs/query.ts';
import type { World } from '../../engine/ecs/world.ts';
import { pickUp, throwHeld } from './pick-up.ts';

const Players = query(FirstPerson, Carrier, without(LocalPlayer));

export function grabAndThrow(world: World): void {
  for (const player of world.query(Players)) if (world.columns(Camera).active[player]) useHands(world, player, world.resource(Input));
}

export function useHands(world: World, carrier: Entity, buttons: Pick<Input, 'justPressed'>): void {
  // Use and Grab share a key, and a switch that is in reach has had this press.
  const isGrabbing = buttons.justPressed(CarryActions.Grab) && !isUsingSwitch(world, carrier);
  if (buttons.justPressed(CarryActions.Throw)) throwHeld(world, carrier);
  else if (isGrabbing && world.has(carrier, Holding)) world.remove(carrier, Holding);
  else if (isGrabbing) pickUp(world, carrier);
}

function isUsingSwitch(world: World, player: Entity): boolean {
  return world.has(player, Steering) ? world.columns(Steering).use[player] === 1 : world.resource(GhostUsers).has(player);
}
