// What systems know that no other component says. A save writes it out, and the system takes it up again and removes the component.
import { type ComponentType, component } from '../engine/ecs/component.ts';
import type { Entity } from '../engine/ecs/entity.ts';
import { field, untrackedEntity } from '../engine/ecs/fields.ts';
import { resource } from '../engine/ecs/resource.ts';
import type { Fields, ValuesOf } from '../engine/ecs/schema.ts';
import type { World } from '../engine/ecs/world.ts';

const HOP = field.struct({ entry: untrackedEntity(), exit: untrackedEntity() });

/** How a traveler came to be at the apertures that it touches. */
export const TravelerMemory = component('TravelerMemory', {
  approaches: field.list(field.struct({ aperture: untrackedEntity(), entry: untrackedEntity() }), {
    doc: 'Each with the entry by which it came out there, or null if it came round from behind.',
  }),
});

/** How a carrier holds the body that its `Holding` names. */
export const HoldMemory = component('HoldMemory', {
  route: field.list(HOP, { doc: "From the carrier's room to the body's." }),
  grip: field.quat([0, 0, 0, 1], { doc: "The body's rotation, as the head sees it." }),
});

/** Where a `Joint` started. */
export const JointMemory = component('JointMemory', {
  route: field.list(HOP, { doc: 'From the room of `a` to that of `b`.' }),
  point: field.vec3([0, 0, 0], { doc: 'Where it holds `b`, in the coordinates of `b`.' }),
  turn: field.quat([0, 0, 0, 1], { doc: 'From the axes of `b` to those of the joint.' }),
  scale: field.number(1, { above: 0, doc: 'The `Traveler.scale` of `a` for which its lengths were given.' }),
});

/** On a room that something straddles, is jointed or is held out of, so that streaming takes the rooms together. */
export const RoomMemory = component('RoomMemory', { companions: field.list(untrackedEntity(), { doc: 'The rooms at the other end.' }) });

/** Has these values stand in the entity's component, whether or not it has one. */
export type Note = <F extends Fields>(entity: Entity, type: ComponentType<F>, values: Partial<ValuesOf<F>>) => void;

/** Each feature's way to tell what it remembers, for a save or a room's release. */
export const Memories = resource('Memories', (): ((world: World, note: Note) => void)[] => []);
