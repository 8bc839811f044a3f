import { component } from '../engine/ecs/component.ts';
import { field } from '../engine/ecs/fields.ts';
import { Transform } from './transform.ts';

/** Makes an entity solid, in the shape of its mesh. It is fixed unless there is a `RigidBody`. Kept, but not simulated yet. */
export const Collider = component(
  'Collider',
  {
    shape: field.choice(['auto', 'box', 'sphere'], { doc: '"auto" is the shape of the `Mesh`.' }),
    size: field.vec3([1, 1, 1], { above: 0, doc: 'Of a box, in metres.' }),
    radius: field.number(0.5, { above: 0, doc: 'Of a sphere, in metres.' }),
    friction: field.number(0.5, { min: 0, doc: 'The coefficient of friction.' }),
    restitution: field.number(0, { min: 0, max: 1, doc: 'The share of its speed that a bounce keeps.' }),
    density: field.number(1000, { above: 0, doc: 'Kilograms a cubic metre.' }),
  },
  { requires: [Transform] },
);

/** A body that moves. A crossing maps its velocities, but nothing moves it by them yet. */
export const RigidBody = component(
  'RigidBody',
  {
    type: field.choice(['dynamic', 'kinematic'], { doc: 'A kinematic body needs no collider and moves at its velocity.' }),
    velocity: field.vec3([0, 0, 0], { doc: "Metres a second, in the room's frame." }),
    angularVelocity: field.vec3([0, 0, 0], { doc: "Radians a second about each axis of the room's frame." }),
  },
  { requires: [Transform] },
);
