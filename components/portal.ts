import { systemSet } from '../engine/app/system.ts';
import { component, derived } from '../engine/ecs/component.ts';
import type { Entity } from '../engine/ecs/entity.ts';
import { event } from '../engine/ecs/event.ts';
import { field, untrackedEntity } from '../engine/ecs/fields.ts';
import type { Similarity } from '../engine/math/similarity.ts';
import { Transform } from './transform.ts';

/**
 * One end of a portal, centred in the entity's XY plane and facing +Z. From behind it is invisible and intangible.
 * Its scale must be uniform and positive.
 */
export const Aperture = component(
  'Aperture',
  {
    width: field.number(1, { above: 0, doc: 'Metres.' }),
    height: field.number(2, { above: 0, doc: 'Metres.' }),
    shape: field.choice(['rectangle', 'ellipse'], { doc: 'The outline that fills the width and height.' }),
    open: field.boolean(true, { doc: 'While either end of a link is closed, neither is there.' }),
  },
  { requires: [Transform] },
);

/**
 * Leads from this aperture to another of the same shape and proportions. The ratio of their widths is the link's scale.
 * A two-way link may be written on one end or on both.
 */
export const PortalLink = component(
  'PortalLink',
  {
    to: field.entity({ doc: 'The aperture whose front you come out of.' }),
    oneWay: field.boolean(false, { doc: 'The exit does not lead back. Many one-way links may share an exit.' }),
    viewOnly: field.boolean(false, { doc: 'A window: sight passes, and travelers do not.' }),
    gravity: field.choice(['room', 'carry'], { doc: 'A traveler falls by the gravity of its new "room", or will "carry" its own.' }),
  },
  { requires: [Aperture] },
);

/** Lets an entity that has no parent cross portals, along with its children. */
export const Traveler = component(
  'Traveler',
  {
    scale: field.number(1, { above: 0, doc: 'The product of the scales of the links that it has passed.' }),
    gravity: field.optional(field.vec3(), { doc: "The gravity that it carries, or null for its room's times its scale." }),
    pivot: field.vec3([0, 0, 0], { doc: 'The point, in its own coordinates, that decides which side of an aperture it is on.' }),
  },
  { requires: [Transform] },
);

/** On a traveler while it is drawn partly through apertures: each `aperture` that it reaches into, and the one `beyond`. */
export const Straddling = derived('Straddling', {
  portals: field.list(field.struct({ aperture: untrackedEntity(), beyond: untrackedEntity() })),
});

export interface Crossed {
  readonly traveler: Entity;
  readonly entry: Entity;
  readonly exit: Entity;
  /** Rooms. `null` is the default room. */
  readonly from: Entity | null;
  readonly to: Entity | null;
  /** From the old room's coordinates to the new one's, for whatever a game keeps of its own: a velocity, a target. */
  readonly through: Similarity;
  /** How much of the step had gone, from 0 to 1. */
  readonly time: number;
}

/** Sent for each aperture that a traveler passes, once its components have been mapped. */
export const Crossed = event<Crossed>('Crossed');

/** An aperture has begun to lead somewhere. Each end of a two-way link gets its own. */
export const PortalOpened = event<{ readonly aperture: Entity; readonly exit: Entity }>('PortalOpened');

/** An aperture has stopped leading anywhere. It, or the exit that it had, may have been despawned. */
export const PortalClosed = event<{ readonly aperture: Entity; readonly exit: Entity }>('PortalClosed');

/** An open aperture leads somewhere new. */
export const PortalRelinked = event<{ readonly aperture: Entity; readonly exit: Entity; readonly formerExit: Entity }>('PortalRelinked');

/** An aperture's pose or room has changed. `jumped` means that it did not pass through the space between. */
export const PortalMoved = event<{ readonly aperture: Entity; readonly jumped: boolean }>('PortalMoved');

/** The portal systems' sets, to order a game's systems against. */
export const PortalSystems = {
  /** In `FixedUpdate`, after every system that is not ordered after it. Takes travelers through apertures. */
  Crossing: systemSet('Crossing'),
  /** In `PostUpdate`, likewise. Builds the frame's `ViewTree`. */
  ScheduleViews: systemSet('ScheduleViews'),
} as const;
