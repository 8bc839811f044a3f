declare const entityBrand: unique symbol;

/**
 * An entity's id, which is also its index in every column. Ids are reused from the frame after a despawn,
 * so a reference that outlives the frame belongs in an entity field or an `EntityHandle`.
 */
export type Entity = number & { readonly [entityBrand]: true };

/** What an entity column holds in place of `null`. Real ids start at 1. */
export const NO_ENTITY = 0 as Entity;

/** A reference that is safe to keep from frame to frame. `world.handle` makes one. */
export interface EntityHandle {
  /** The entity, or `null` once it has been despawned, even if its id is in use again. */
  readonly entity: Entity | null;
  /** How many entities had the id before this one. */
  readonly generation: number;
}
