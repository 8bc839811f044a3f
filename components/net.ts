import { systemSet } from '../engine/app/system.ts';
import { component, derived } from '../engine/ecs/component.ts';
import type { Entity } from '../engine/ecs/entity.ts';
import { event } from '../engine/ecs/event.ts';
import { field } from '../engine/ecs/fields.ts';
import { resource } from '../engine/ecs/resource.ts';
import type { World } from '../engine/ecs/world.ts';

/** On the avatar of each player who is in a shared world. The server adds it. */
export const Player = component('net:Player', {
  id: field.string('', { doc: 'The same each time that the player returns. It is no secret.' }),
  name: field.string('', { doc: 'What the player asked to be called.' }),
});

/** On a client, on the avatar that it steers. */
export const LocalPlayer = derived('LocalPlayer', {});

/** No client is sent the entity or its children. */
export const ServerOnly = component('net:ServerOnly');

/** How clients show a player. Put it on the level's `FirstPerson`. A clip that is `null` is the one with that word in its name. */
export const Figure = component('net:Figure', {
  mannequin: field.optional(field.boolean(true), { doc: 'Whether it has the built-in body. null is only if it has no Mesh or Model.' }),
  color: field.optional(field.color('#e8833a'), { doc: "Of that body. null is one that follows from the player's id." }),
  nameTag: field.boolean(true, { doc: 'Whether others see its name above it. They need textPlugin.' }),
  idle: field.optional(field.string(''), { doc: 'The clip that its Model plays while it stands.' }),
  walk: field.optional(field.string(''), { doc: 'The clip for FirstPerson.speed.' }),
  run: field.optional(field.string(''), { doc: 'The clip for FirstPerson.runSpeed.' }),
  jump: field.optional(field.string(''), { doc: 'The clip that plays once as it leaves the ground.' }),
});

/** On a client, on each entity that only the server moves. Physics leaves it where it is put. */
export const Puppet = derived('Puppet', {});

/** Says whether a player may see and go from one aperture to the other. It is asked many times a second, and must change nothing. */
export type LinkCondition = (world: World, player: Entity, link: { readonly entry: Entity; readonly exit: Entity }) => boolean;

/** Insert it to deny links. For that player a denied link is not there, and nothing beyond it is sent. Only the server asks it. */
export const LinkCondition = resource<LinkCondition>('LinkCondition');

/** On the server, each time that a player is given an avatar: on joining, and again if that is despawned. */
export const PlayerSpawned = event<{ readonly player: Entity; readonly isNew: boolean }>('PlayerSpawned');

/** On the server, once a player's avatar has been saved and despawned. */
export const PlayerLeft = event<{ readonly id: string; readonly name: string }>('PlayerLeft');

/** On a client. The server has written down this many of the player's travels since it joined, and no crash will undo them. */
export const TravelSaved = event<{ readonly travels: number }>('TravelSaved');

/** The sets of shared play, to put a game's systems in. */
export const NetSystems = {
  /** In `FixedUpdate`. Put here what moves a player, such as a jump pad: a client runs these again when it corrects a prediction. */
  Predict: systemSet('Predict'),
} as const;
