import { component, derived, relation } from '../engine/ecs/component.ts';
import type { Entity } from '../engine/ecs/entity.ts';
import { event } from '../engine/ecs/event.ts';
import { field, untrackedEntity } from '../engine/ecs/fields.ts';
import { FirstPerson } from './first-person.ts';
import { action } from './input.ts';
import { RigidBody } from './physics.ts';
import { Traveler } from './portal.ts';

/** What a character is trying to do. A `FirstPerson` writes it from the player's input, and a game's own controller may instead. */
export const Steering = component('Steering', {
  velocity: field.vec3([0, 0, 0], { doc: 'Its own metres a second, along its own axes: -Z is ahead. Y is ignored.' }),
  jump: field.boolean(false, { doc: 'Jump now, if there is ground to do it from. The step clears it.' }),
  use: field.boolean(false, { doc: 'Use the `Switch` that it is looking at. The step clears it.' }),
});

/** What a character stood on in the latest step. The normal is in the character's room, wherever the ground is. */
export const Footing = derived('Footing', { isGrounded: field.boolean(false), ground: untrackedEntity(), normal: field.vec3([0, 1, 0]) });

/** An upright body that walks and jumps. Its origin is at its feet, its up is against its gravity, and it shrinks and grows whole. */
export const Character = component(
  'Character',
  {
    height: field.number(1.8, { above: 0, doc: 'Metres.' }),
    radius: field.number(0.3, { above: 0, doc: 'Metres.' }),
    mass: field.number(70, { above: 0, doc: 'Kilograms.' }),
    stepHeight: field.number(0.35, { min: 0, doc: 'The highest step that it walks up, in metres.' }),
    maxSlope: field.number(0.8, { min: 0, below: Math.PI / 2, doc: 'The steepest ground that it stands on, in radians.' }),
    jumpSpeed: field.number(4.5, { min: 0, doc: 'Metres a second.' }),
    acceleration: field.number(40, { min: 0, doc: 'On the ground, in metres a second squared. Times its mass, it is how hard it pushes.' }),
    airAcceleration: field.number(6, { min: 0, doc: 'Likewise in the air, where it keeps whatever speed it has.' }),
    rightingRate: field.number(6, { min: 0, doc: 'The share of its tilt that it loses each second. 0 leaves it tilted.' }),
  },
  { requires: [RigidBody, Traveler, Steering, Footing] },
);

/** Pulls the eye of a `FirstPerson` back on a boom, which shortens at walls and reaches through portals. */
export const ThirdPerson = component(
  'ThirdPerson',
  {
    distance: field.number(3.5, { min: 0, doc: 'Metres behind the head.' }),
    shoulder: field.number(0, { doc: 'Metres to the right of it.' }),
    clearance: field.number(0.15, { above: 0, doc: 'Metres that the eye keeps from anything solid.' }),
  },
  { requires: [FirstPerson] },
);

/** Can pick up the dynamic body that it is looking at. Lengths, speeds and masses follow `Traveler.scale`. */
export const Carrier = component('Carrier', {
  reach: field.number(3, { above: 0, doc: 'Metres from the eye, through any apertures.' }),
  holdDistance: field.number(1.4, { above: 0, doc: "Metres from the eye to the body's origin." }),
  maxMass: field.number(200, { min: 0, doc: 'Kilograms.' }),
  throwSpeed: field.number(8, { min: 0, doc: 'Metres a second.' }),
});

/** On a carrier, while it holds this body. `pickUp` adds it, and removing it lets go. */
export const Holding = relation('Holding');

/** A carrier has let go of a body because the way to it was blocked, or its portal went. */
export const HoldLost = event<{ readonly carrier: Entity; readonly body: Entity }>('HoldLost');

/** What a `FirstPerson` that is a `Carrier` obeys. */
export const CarryActions = {
  Grab: action('Grab', ['KeyE', 'PadWest', 'TapLeft']),
  Throw: action('Throw', ['KeyF', 'PadEast']),
} as const;
