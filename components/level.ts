import { component } from '../engine/ecs/component.ts';
import { field } from '../engine/ecs/fields.ts';

/** The namespaced components that a level gave the entity and that no plugin had registered, each with its value as JSON. */
export const Unregistered = component('Unregistered', {
  components: field.list(field.struct({ name: field.string(''), json: field.string('null') })),
});
