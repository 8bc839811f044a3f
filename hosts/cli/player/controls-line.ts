import { Carrier, CarryActions, Character } from '../../../components/character.ts';
import { FirstPerson, WalkActions } from '../../../components/first-person.ts';
import { type Action, Input } from '../../../components/input.ts';
import { Switch, WiringActions } from '../../../components/wiring.ts';
import { query } from '../../../engine/ecs/query.ts';
import type { World } from '../../../engine/ecs/world.ts';

type Hint = readonly [text: string, action: Action, control: string];

const KEY_HINTS: readonly Hint[] = [
  ['Click to look around', WalkActions.LookRight, 'MouseX'],
  ['W A S D to walk', WalkActions.Forward, 'KeyW'],
  ['Shift to run', WalkActions.Run, 'ShiftLeft'],
  ['Space to jump', WalkActions.Jump, 'Space'],
  ['E to use a switch', WiringActions.Use, 'KeyE'],
  ['E to pick up', CarryActions.Grab, 'KeyE'],
  ['F to throw', CarryActions.Throw, 'KeyF'],
  ['Esc frees the mouse', WalkActions.LookRight, 'MouseX'],
];

const TOUCH_HINTS: readonly Hint[] = [
  ['Left thumb walks', WalkActions.Forward, 'TouchStickUp'],
  ['Right thumb looks', WalkActions.LookRight, 'TouchX'],
  ['Tap right to jump', WalkActions.Jump, 'TapRight'],
  ['Tap left to use a switch', WiringActions.Use, 'TapLeft'],
  ['Tap left to pick up', CarryActions.Grab, 'TapLeft'],
];

const Jumpers = query(FirstPerson, Character);
const Switches = query(Switch);
const Carriers = query(FirstPerson, Carrier);

/** The default controls, less those that the game has rebound or its player has no use for. */
export function controlsLine(world: World, isTouchScreen: boolean): string {
  const useless: Action[] = [];
  if (world.query(Jumpers).length === 0) useless.push(WalkActions.Jump);
  if (world.query(Carriers).length === 0) useless.push(CarryActions.Grab, CarryActions.Throw);
  if (world.query(Switches).length === 0) useless.push(WiringActions.Use);
  return (isTouchScreen ? TOUCH_HINTS : KEY_HINTS)
    .filter(([, action, control]) => !useless.includes(action) && world.resource(Input).bindings(action).includes(control))
    .map(([text]) => text)
    .join(' · ');
}
