import type * as R from '@dimforge/rapier3d-compat';
import type { Entity } from '../../engine/ecs/entity.ts';
import type { Copy } from './copy.ts';
import type { Part } from './part.ts';
import type { Solid } from './solid.ts';

/** Whose a Rapier collider is. Just one of the three is set. */
export interface Owner {
  readonly solid?: Solid;
  readonly copy?: Copy;
  /** It is a piece of the scenery that was stitched together for this copy, and nothing else feels it. */
  readonly privateTo?: Copy;
}

/** What is known about a Rapier collider without asking Rapier, which a filter hook must never do. */
export interface Tag extends Owner {
  readonly collider: R.Collider;
  readonly part: Part;
  /** What a collision event calls it. */
  readonly name: Entity;
  readonly touching: Set<Tag>;
}
