import { systemSet } from '../engine/app/system.ts';
import { component, derived, relation } from '../engine/ecs/component.ts';
import { field, untrackedEntity } from '../engine/ecs/fields.ts';

const placement = {
  matrix: field.vector<readonly number[]>([1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]),
  /** `null` is the default room. */
  room: untrackedEntity(),
  /** Goes up whenever the entity or an ancestor gets somewhere without passing through the space between. */
  jumps: field.integer(0),
};

/**
 * Where the simulation has the entity: a column-major matrix into its room's coordinates.
 * Brought up to date before and after each fixed step, and in `PostUpdate`.
 */
export const GlobalTransform = derived('GlobalTransform', placement);

/**
 * Where this frame shows the entity: between its last two fixed steps, and so perhaps in another room
 * than the simulation has it in. Brought up to date in `PostUpdate`.
 */
export const DrawnTransform = derived('DrawnTransform', {
  ...placement,
  hidden: field.boolean(false),
  inEveryRoom: field.boolean(false),
});

/** What the latest fixed step did to a `Transform`. */
export const StepMotion = derived('StepMotion', {
  fromPosition: field.vec3(),
  fromRotation: field.quat(),
  fromScale: field.vec3(),
  toPosition: field.vec3(),
  toRotation: field.quat(),
  toScale: field.vec3(),
  /** The parent or room in whose coordinates the poses are. */
  space: untrackedEntity(),
  /** False until a step has begun with the entity where it is. */
  hasStart: field.boolean(false),
  moved: field.boolean(false),
  jumps: field.integer(0),
});

/** Places an entity in its parent's coordinates or, with no parent, in its room's. */
export const Transform = component(
  'Transform',
  {
    position: field.vec3([0, 0, 0], { doc: 'Metres.' }),
    rotation: field.quat([0, 0, 0, 1], { doc: 'A quaternion, x, y, z, w. It is normalised for you.' }),
    scale: field.vec3([1, 1, 1], { doc: 'Applies to the mesh, collider and aperture, and to children.' }),
  },
  { requires: [GlobalTransform, DrawnTransform, StepMotion] },
);

/** The parent, whose transform and room the entity inherits, and with which it is despawned. */
export const ChildOf = relation('ChildOf', { whenGone: 'despawn', acyclic: true, requires: [Transform] });

/** The transform systems' sets, to order a game's systems against. */
export const TransformSystems = {
  /** In `PostUpdate`. After it, `GlobalTransform` is current. */
  Propagate: systemSet('Propagate'),
} as const;
