import { component } from '../engine/ecs/component.ts';
import { field } from '../engine/ecs/fields.ts';
import { Transform } from './transform.ts';

/** A glTF file to place here. It is checked and kept, but not drawn yet. */
export const Model = component('Model', { src: field.string('', { doc: 'A path, relative to the level.' }) }, { requires: [Transform] });
