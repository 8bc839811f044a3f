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
    turnSpeed: field.number(2, { doc: 'Radians a second when turning by key.' }),
    pitch: field.number(0, { min: -Math.PI / 2, max: Math.PI / 2, doc: 'Radians by which it looks up.' }),
  },
  { requires: [Camera] },
);

/** What a `FirstPerson` obeys. Rebind any of them with `Input.bind`. */
export const WalkActions = {
  Forward: action('Forward', ['KeyW', 'ArrowUp']),
  Back: action('Back', ['KeyS', 'ArrowDown']),
  Left: action('Left', ['KeyA']),
  Right: action('Right', ['KeyD']),
  Run: action('Run', ['ShiftLeft', 'ShiftRight']),
  Jump: action('Jump', ['Space']),
  TurnLeft: action('TurnLeft', ['ArrowLeft']),
  TurnRight: action('TurnRight', ['ArrowRight']),
  LookRight: action('LookRight', ['MouseX']),
  LookDown: action('LookDown', ['MouseY']),
} as const;

export const FirstPersonSystems = {
  /** In `PreUpdate`, after input. */
  Look: systemSet('Look'),
  /** In `FixedUpdate`. */
  Walk: systemSet('Walk'),
  /** In `PostUpdate`. After it, each eye is at its head. */
  PlaceEyes: systemSet('PlaceEyes'),
} as const;
