import { component, derived } from '../engine/ecs/component.ts';
import { field } from '../engine/ecs/fields.ts';
import { resource } from '../engine/ecs/resource.ts';

/** The namespaced components that a level gave the entity and that no plugin had registered, each with its value as JSON. */
export const Unregistered = component('Unregistered', {
  components: field.list(field.struct({ name: field.string(''), json: field.string('null') })),
});

/** What levels have held that nothing in this App reads, by name, so that a save loses none of it. */
export const Unread = resource('Unread', () => ({ resources: new Map<string, unknown>(), assets: new Map<string, unknown>() }));

/** The `id` that a save gave the entity. Later saves go on using it. */
export const SavedId = derived('SavedId', { value: field.string('') });

/** Saves leave out the entity and its children, and restoring one leaves them as they are. For a tool's own entities. */
export const Unsaved = component('Unsaved');

/** On the dormant entities of a change that has not been committed. */
export const Staged = derived('Staged', { change: field.integer(0) });
