import type { Entity } from '../engine/ecs/entity.ts';
import { field } from '../engine/ecs/fields.ts';
import { type Resource, resource, settings } from '../engine/ecs/resource.ts';
import type { Similarity } from '../engine/math/similarity.ts';

/** The stencil buffer counts depth in 8 bits, and an aperture with no view takes one level more. */
export const DEEPEST_VIEW = 250;

/** How much may be spent on looking through apertures. One that is refused a view shows its destination's background. */
export const ViewBudget = settings('ViewBudget', {
  maxDepth: field.integer(32, { min: 0, max: DEEPEST_VIEW, doc: 'How many apertures a ray may pass. 0 draws them all flat.' }),
  maxViews: field.integer(128, { min: 1, max: 10_000, doc: "Views in a frame, counting each camera's own, which is never refused." }),
  minShare: field.number(0.00002, { min: 0, max: 1, doc: 'The least share of the screen for which an aperture gets a view.' }),
  maxDistance: field.optional(field.number(1, { above: 0 }), { doc: 'Metres from the eye, through any apertures, or null for no limit.' }),
  fadeDistance: field.number(5, { min: 0, doc: 'Metres before `maxDistance` over which a view fades to its background.' }),
});

/** Device pixels, from the top left of the screen. */
export interface Rectangle {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

/** The budget that kept a visible aperture from getting a view, or else that its room is still to be streamed in. */
export type Refusal = 'too-deep' | 'too-far' | 'too-small' | 'over-budget' | 'not-ready';

/** One room, as a camera sees it directly or through a chain of apertures. The object is reused in later frames. */
export interface View {
  readonly camera: Entity;
  /** `null` is the default room. */
  readonly room: Entity | null;
  /** The aperture in the parent's room through which this view is seen, and its exit. `null` for a camera's own view. */
  readonly aperture: Entity | null;
  readonly exit: Entity | null;
  readonly parent: View | null;
  /** One for each aperture in sight, refused or not, nearest first. */
  readonly children: readonly View[];
  readonly depth: number;
  /** The eye, in this room's coordinates. Its scale is how many of this room's metres make one of the viewer's. */
  readonly eye: Similarity;
  readonly scissor: Rectangle;
  /** Of the screen, from 0 to 1, before anything that stands in the way. */
  readonly share: number;
  /** From the eye to the nearest point of the aperture, in the viewer's metres. */
  readonly distance: number;
  /** 0 shows the room, and 1 only its background. */
  readonly fade: number;
  /** Set when the aperture is drawn flat, with nothing of the room but its background. */
  readonly refusal: Refusal | null;
}

export interface ViewTree {
  /** Each active camera's own view, in the order in which they are drawn. */
  readonly roots: readonly View[];
  /** Every view that was granted, in the order of granting. */
  readonly views: readonly View[];
}

/** The latest frame's plan. The portal plugin provides it. */
export const ViewTree: Resource<ViewTree> & { readonly kind: 'resource' } = resource('ViewTree');
