import { systemSet } from '../engine/app/system.ts';
import { component, derived } from '../engine/ecs/component.ts';
import type { Entity } from '../engine/ecs/entity.ts';
import { event } from '../engine/ecs/event.ts';
import { field, untrackedEntity } from '../engine/ecs/fields.ts';
import { resource } from '../engine/ecs/resource.ts';
import type { Similarity } from '../engine/math/similarity.ts';
import { action } from './input.ts';
import { Aperture } from './portal.ts';
import { Transform } from './transform.ts';

/** A box, centred on the entity, that is activated by each traveler that comes into it. Needs `wiringPlugin`. */
export const Trigger = component(
  'Trigger',
  {
    size: field.vec3([1, 1, 1], { above: 0, doc: 'Metres.' }),
    senses: field.choice(['travelers', 'players'], { doc: 'A player is a traveler that is, or carries, a `Camera`.' }),
  },
  { requires: [Transform] },
);

/** Is activated by whoever looks at its meshes or colliders and presses Use. Needs `wiringPlugin`. */
export const Switch = component(
  'Switch',
  {
    reach: field.number(2.5, { above: 0, max: 1000, doc: "The user's own metres from its eye, through any apertures." }),
    on: field.boolean(false, { doc: 'Each use turns it on or off. Only a "held" wire cares which.' }),
  },
  { requires: [Transform] },
);

/** What a trigger, switch or gateway does. It goes on that source or, so that one source can have many, on an entity of its own. */
export const Wire = component('Wire', {
  source: field.entity({ whenGone: 'remove', doc: 'The trigger, switch or gateway. null is the entity that the wire is on.' }),
  when: field.choice(['activated', 'left', 'held'], {
    doc: '"left" is as a traveler leaves a trigger. "held" acts while a trigger is occupied or a switch is on, and is then undone.',
  }),
  action: field.choice(['toggle', 'open', 'close', 'link', 'send'], { doc: '"send" moves the user, and the rest change an aperture.' }),
  target: field.entity({ doc: 'The aperture or, for "send", the arrival point.' }),
  to: field.entity({ doc: 'For "link": the aperture that the target will lead to. null unlinks it.' }),
  orTo: field.entity({ doc: 'For "link": where it will lead if it leads to `to` already, or once it is no longer held.' }),
  once: field.boolean(false, { doc: 'Acting clears `enabled`.' }),
  enabled: field.boolean(true, { doc: 'If not, it does nothing.' }),
});

/** Where a gateway or a wire sends travelers. They stand on its origin, with its +Y as their up and its -Z as the way ahead. */
export const ArrivalPoint = component(
  'ArrivalPoint',
  { keepVelocity: field.boolean(true, { doc: 'If not, bodies arrive at rest.' }) },
  { requires: [Transform] },
);

/** Sends each traveler that touches the front of this aperture to an arrival point. Its link is only a window. Needs `wiringPlugin`. */
export const Gateway = component('Gateway', { to: field.entity({ doc: 'The arrival point.' }) }, { requires: [Aperture] });

/** On a trigger or a gateway, while any traveler is in it. */
export const Occupants = derived('Occupants', { travelers: field.list(untrackedEntity()) });

/** On a traveler from when it is sent until it is next sensed. What it has landed in does not send it on. */
export const Arriving = derived('Arriving', {});

/** `user` is `null` if the game gave none, or if it has been despawned. */
export interface Activation {
  readonly source: Entity;
  readonly user: Entity | null;
}

/** A traveler has come into a trigger or a gateway, a switch has been used, or the game has called `activate`. */
export const Activated = event<Activation>('Activated');

/** A traveler is no longer in a trigger. */
export const TriggerLeft = event<Activation>('TriggerLeft');

export interface Arrived {
  readonly traveler: Entity;
  /** The gateway, trigger or switch that sent it, and the arrival point. */
  readonly source: Entity;
  readonly point: Entity;
  /** Rooms. `null` is the default room. */
  readonly from: Entity | null;
  readonly to: Entity | null;
  /** From the old room's coordinates to the new one's, for whatever a game keeps of its own. */
  readonly through: Similarity;
}

/** A traveler, or what it holds, has been teleported to an arrival point. No `Crossed` is sent. */
export const Arrived = event<Arrived>('Arrived');

/** What a `FirstPerson` obeys, with `wiringPlugin`. While a switch is in reach, a press of Use is no press of Grab. */
export const WiringActions = { Use: action('Use', ['KeyE', 'PadWest', 'TapLeft']) } as const;

/** Players that have pressed Use at a switch in this step, and have no `Steering` to say so in. */
export const GhostUsers = resource('GhostUsers', () => new Set<Entity>());

/** The wiring systems' sets, to order a game's systems against. */
export const WiringSystems = {
  /** In `FixedUpdate`, after `PortalSystems.Crossing`. All that wiring changes, it changes here. */
  Act: systemSet('Act'),
} as const;
