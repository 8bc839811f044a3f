import { systemSet } from '../engine/app/system.ts';
import { component } from '../engine/ecs/component.ts';
import { field } from '../engine/ecs/fields.ts';
import { Camera } from './camera.ts';
import { action } from './input.ts';

/** A camera that the player walks and turns. Its origin is at its feet. Lengths and speeds follow `Traveler.scale`. */
export const FirstPerson = component(
  'FirstPerson',
  {
    eyeHeight: field.number(1.6, { min: 0, doc: 'Metres above its feet.' }),
    speed: field.number(3, { min: 0, doc: 'Metres a second when walking.' }),
    runSpeed: field.number(6, { min: 0, doc: 'Metres a second when running.' }),
    lookSpeed: field.number(0.0022, { doc: 'Radians for each pixel that the mouse moves.' }),
    turnSpeed: field.number(2, { doc: 'Radians a second when turning by key or stick.' }),
    pitch: field.number(0, { min: -Math.PI / 2, max: Math.PI / 2, doc: 'Radians by which it looks up.' }),
  },
  { requires: [Camera] },
);

/** What a `FirstPerson` obeys. Rebind any of them with `Input.bind`. */
export const WalkActions = {
  Forward: action('Forward', ['KeyW', 'ArrowUp', 'LeftStickUp', 'TouchStickUp']),
  Back: action('Back', ['KeyS', 'ArrowDown', 'LeftStickDown', 'TouchStickDown']),
  Left: action('Left', ['KeyA', 'LeftStickLeft', 'TouchStickLeft']),
  Right: action('Right', ['KeyD', 'LeftStickRight', 'TouchStickRight']),
  Run: action('Run', ['ShiftLeft', 'ShiftRight', 'PadLeftStick']),
  Jump: action('Jump', ['Space', 'PadSouth', 'TapRight']),
  /** The four turns are rates, of `turnSpeed`. */
  TurnLeft: action('TurnLeft', ['ArrowLeft', 'RightStickLeft']),
  TurnRight: action('TurnRight', ['ArrowRight', 'RightStickRight']),
  TurnUp: action('TurnUp', ['RightStickUp']),
  TurnDown: action('TurnDown', ['RightStickDown']),
  /** The two looks are distances, each pixel of `lookSpeed`. */
  LookRight: action('LookRight', ['MouseX', 'TouchX']),
  LookDown: action('LookDown', ['MouseY', 'TouchY']),
} as const;

/** The sets of the systems that move a `FirstPerson`, to order a game's systems against. */
export const FirstPersonSystems = {
  /** In `PreUpdate`, after input. */
  Look: systemSet('Look'),
  /** In `FixedUpdate`. */
  Walk: systemSet('Walk'),
  /** In `PostUpdate`. After it, each eye is at its head. */
  PlaceEyes: systemSet('PlaceEyes'),
} as const;
