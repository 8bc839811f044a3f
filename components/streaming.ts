import type { System } from '../engine/app/system.ts';
import { component } from '../engine/ecs/component.ts';
import type { Entity } from '../engine/ecs/entity.ts';
import { event } from '../engine/ecs/event.ts';
import { field } from '../engine/ecs/fields.ts';
import { resource, settings } from '../engine/ecs/resource.ts';

/** Which rooms are kept resident. Needs `streamingPlugin`. */
export const Streaming = settings('Streaming', {
  hops: field.integer(2, { min: 1, max: 1000, doc: "Rooms within this many apertures of an active camera's are resident." }),
  spareBytes: field.number(64 * 2 ** 20, { min: 0, doc: 'What rooms out of range may hold before the longest unused is released.' }),
});

/** Keeps the room that the entity is in, or is, resident, as a camera would. Needs `streamingPlugin`. */
export const KeepResident = component('KeepResident', {
  hops: field.integer(0, { min: 0, max: 1000, doc: 'And the rooms within this many apertures of it.' }),
});

/** A room that was released has been loaded, and its entities are awake. */
export const RoomReady = event<{ readonly room: Entity }>('RoomReady');

/** A resident room has been released, and its entities are `Dormant`. */
export const RoomReleased = event<{ readonly room: Entity }>('RoomReleased');

/** Present while rooms are streamed. It sets aside the rooms that have just been spawned, before any of their files is asked for. */
export const AdmitRooms = resource<System>('AdmitRooms');
