import { Camera } from '../../components/camera.ts';
import { Carrier, CarryActions, Holding, Steering } from '../../components/character.ts';
import { FirstPerson } from '../../components/first-person.ts';
import { Input } from '../../components/input.ts';
import { query } from '../../engine/ecs/query.ts';
import type { World } from '../../engine/ecs/world.ts';
import { pickUp, throwHeld } from './pick-up.ts';

const Players = query(FirstPerson, Carrier);

export function grabAndThrow(world: World): void {
  const input = world.resource(Input);
  for (const player of world.query(Players)) {
    if (!world.columns(Camera).active[player]) continue;
    // Use and Grab share a key, and a switch that is in reach has had this press.
    const isGrabbing = input.justPressed(CarryActions.Grab) && !(world.has(player, Steering) && world.columns(Steering).use[player]);
    if (input.justPressed(CarryActions.Throw)) throwHeld(world, player);
    else if (isGrabbing && world.has(player, Holding)) world.remove(player, Holding);
    else if (isGrabbing) pickUp(world, player);
  }
}
