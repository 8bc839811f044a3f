import { component } from '../engine/ecs/component.ts';
import { Transform } from './transform.ts';

/** The meshes and lights of the entity and its children are not drawn. */
export const Hidden = component('Hidden', {}, { requires: [Transform] });

/** The meshes and lights of the entity and its children appear in every room, at the same coordinates in each. */
export const InEveryRoom = component('InEveryRoom', {}, { requires: [Transform] });
