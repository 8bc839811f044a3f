import { systemSet } from '../engine/app/system.ts';
import { component } from '../engine/ecs/component.ts';
import type { Entity } from '../engine/ecs/entity.ts';
import { event } from '../engine/ecs/event.ts';
import { field } from '../engine/ecs/fields.ts';
import { Transform } from './transform.ts';

/** Makes an entity solid. It is fixed unless it, or an ancestor, has a `RigidBody`: the colliders of a family make one compound body. */
export const Collider = component(
  'Collider',
  {
    shape: field.choice(['auto', 'box', 'sphere', 'capsule', 'hull', 'mesh'], {
      doc: '"auto" is the shape of the `Mesh` or `Model`: its triangles or, for a body or sensor, their hull.',
    }),
    size: field.vec3([1, 1, 1], { above: 0, doc: 'Of a box, in metres.' }),
    radius: field.number(0.5, { above: 0, doc: 'Of a sphere or capsule, in metres.' }),
    height: field.number(2, { above: 0, doc: 'Of a capsule, along Y and caps included, in metres.' }),
    points: field.list(field.vec3(), {
      doc: 'The points that a hull is wrapped round, or the vertices of a mesh. None takes those of the `Mesh` or `Model`.',
    }),
    triangles: field.list(field.integer(0, { min: 0 }), { doc: 'Of a mesh: three places in `points` for each triangle.' }),
    sensor: field.boolean(false, { doc: 'It stops nothing, and reports the bodies that overlap it.' }),
    friction: field.number(0.5, { min: 0, doc: 'The coefficient of friction.' }),
    restitution: field.number(0, { min: 0, max: 1, doc: 'The share of its speed that a bounce keeps.' }),
    density: field.number(1000, { above: 0, doc: 'Kilograms a cubic metre.' }),
  },
  { requires: [Transform] },
);

/** A body that moves. Add `Traveler` to let it through portals. */
export const RigidBody = component(
  'RigidBody',
  {
    type: field.choice(['dynamic', 'kinematic'], { doc: 'A kinematic body needs no collider and moves at its velocity.' }),
    velocity: field.vec3([0, 0, 0], { doc: "Of its centre of mass, in metres a second, in the room's frame." }),
    angularVelocity: field.vec3([0, 0, 0], { doc: "Radians a second about each axis of the room's frame." }),
    damping: field.number(0, { min: 0, doc: 'The rate at which it loses speed, as a share each second.' }),
    angularDamping: field.number(0, { min: 0, doc: 'Likewise for its spin.' }),
    gravityScale: field.number(1, { doc: 'Multiplies the gravity that it falls by.' }),
    lockRotation: field.boolean(false, { doc: 'Nothing turns it but a write to its `Transform`.' }),
  },
  { requires: [Transform] },
);

/** A steady push on a dynamic body. A crossing turns and scales it, so that it goes on doing the same thing. */
export const Force = component(
  'Force',
  {
    force: field.vec3([0, 0, 0], { doc: "Newtons, at the centre of mass, in the room's frame." }),
    torque: field.vec3([0, 0, 0], { doc: "Newton metres, in the room's frame." }),
  },
  { requires: [RigidBody] },
);

/** Ties two entities together. It goes on an entity of its own or on either of them, and holds while a portal is between them. */
export const Joint = component('Joint', {
  type: field.choice(['fixed', 'hinge', 'ball', 'slider', 'rope', 'spring'], { doc: 'What it leaves free.' }),
  a: field.entity({ whenGone: 'remove', doc: 'A dynamic body.' }),
  b: field.entity({ whenGone: 'remove', doc: 'Another body, or any entity to hang it from. They start in the same room.' }),
  anchor: field.vec3([0, 0, 0], { doc: 'Where it holds `a`, in the coordinates of `a`.' }),
  otherAnchor: field.optional(field.vec3(), { doc: 'Where it holds `b`, in the coordinates of `b`. null is wherever `anchor` starts.' }),
  axis: field.vec3([0, 1, 0], { doc: 'Of a hinge or slider, in the coordinates of `a`.' }),
  limits: field.optional(field.vector<readonly [least: number, most: number]>([0, 0]), {
    doc: 'The least and most that a hinge may turn `b`, in radians, or a slider move it, in metres, from where it starts.',
  }),
  motorSpeed: field.optional(field.number(0), { doc: 'Radians or metres a second at which a hinge or slider drives `b`.' }),
  length: field.number(1, { min: 0, doc: 'The longest that a rope gets, or the length of a spring at rest, in metres.' }),
  stiffness: field.number(1000, { min: 0, doc: 'Of a spring, in newtons a metre.' }),
  damping: field.number(50, { min: 0, doc: 'Of a spring, in newton seconds a metre.' }),
  collide: field.boolean(false, { doc: 'Whether the two bodies still collide with each other.' }),
});

/** Each of the two is a body, or else the entity of a fixed collider or a sensor. Where one is a sensor, it is `a`. */
export interface Collision {
  readonly a: Entity;
  readonly b: Entity;
  readonly isSensor: boolean;
}

/** Two things have begun to touch. It is sent once, however many colliders they have and whichever sides of a portal they are on. */
export const CollisionStarted = event<Collision>('CollisionStarted');

/** Two things no longer touch. Either may have been despawned. */
export const CollisionEnded = event<Collision>('CollisionEnded');

/** The portal between a joint's two ends has gone, and the `Joint` has been removed from its entity. */
export const JointBroken = event<{ readonly joint: Entity }>('JointBroken');

/** The physics systems' sets, to order a game's systems against. */
export const PhysicsSystems = {
  /** In `FixedUpdate`, late. Characters and carried bodies are given their velocities. */
  Control: systemSet('Control'),
  /** In `FixedUpdate`, after `Control` and before `PortalSystems.Crossing`. Bodies move, and collision events are sent. */
  Step: systemSet('Step'),
} as const;
