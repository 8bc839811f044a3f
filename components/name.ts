import { component } from '../engine/ecs/component.ts';
import { field } from '../engine/ecs/fields.ts';

/** What a level calls the entity. A level writes it as the entity's `name`. */
export const Name = component('Name', { value: field.string('') });
