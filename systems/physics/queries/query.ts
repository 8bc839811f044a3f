// What the queries have in common.
import { vec3d } from 'wgpu-matrix';
import { ChildOf } from '../../../components/transform.ts';
import type { Entity } from '../../../engine/ecs/entity.ts';
import { field, type Vec3 } from '../../../engine/ecs/fields.ts';
import { requireFields } from '../../../engine/ecs/schema.ts';
import type { World } from '../../../engine/ecs/world.ts';
import { TransomError } from '../../../engine/error.ts';
import type { Similarity } from '../../../engine/math/similarity.ts';
import type { Opening } from '../../portals/opening.ts';
import { MOST_HOPS } from '../../portals/sweep.ts';
import type { Route } from '../route.ts';
import type { Tag } from '../tag.ts';

export type Vector = Vec3 | Float64Array;

export interface QueryFilter {
  /** Entities that are not there for the query, along with their children. */
  readonly ignore?: readonly Entity[];
  /** Is asked about the entity of each collider that is left. It must not change the world. */
  readonly where?: (entity: Entity) => boolean;
  /** Whether sensors count. False by default. */
  readonly sensors?: boolean;
}

export interface CastOptions extends QueryFilter {
  /** `null` is the default room. */
  readonly room: Entity | null;
  readonly origin: Vector;
  /** Of any length but 0. */
  readonly direction: Vector;
  /** In the first room's metres: a link that halves things halves what is left too. 1,000 by default. */
  readonly maxDistance?: number;
  /** The cast ends at the aperture after this many. 16 by default. */
  readonly maxHops?: number;
}

export interface Hit {
  /** The entity of the collider, and the body that it is part of or else the same. */
  readonly entity: Entity;
  readonly body: Entity;
  /** The point and the normal are in this room, which for a straddling body need not be its own. */
  readonly room: Entity | null;
  readonly point: Float64Array;
  readonly normal: Float64Array;
}

/** One straight stretch of a cast. */
export interface Segment {
  readonly room: Entity | null;
  readonly from: Float64Array;
  readonly to: Float64Array;
}

export interface Cast {
  readonly hit: Hit | null;
  /** How far it got, in the first room's metres. */
  readonly distance: number;
  /** One more than there are hops. */
  readonly segments: readonly Segment[];
  readonly hops: Route;
  /** From the first room's coordinates to the last one's. */
  readonly through: Similarity;
}

const CAST_FIELDS = {
  origin: field.vec3(),
  direction: field.vec3(),
  maxDistance: field.number(1000, { min: 0, max: 1e6 }),
  maxHops: field.integer(16, { min: 0, max: MOST_HOPS - 1 }),
};

/** The checked values, with the direction made a unit. */
export function readCast(
  name: string,
  options: CastOptions,
): { origin: Float64Array; direction: Float64Array; length: number; maxHops: number } {
  const { maxDistance = CAST_FIELDS.maxDistance.default, maxHops = CAST_FIELDS.maxHops.default } = options;
  requireFields(CAST_FIELDS, { origin: options.origin ?? null, direction: options.direction ?? null, maxDistance, maxHops }, name);
  const direction = Float64Array.from(options.direction);
  if (vec3d.length(direction) === 0) {
    throw new TransomError({ code: 'invalid-value', field: `${name}.direction`, message: 'It has no length.', fix: 'Give it some.' });
  }
  return {
    origin: Float64Array.from(options.origin),
    direction: vec3d.divScalar(direction, vec3d.length(direction)),
    length: maxDistance,
    maxHops,
  };
}

export function passes(world: World, { part, privateTo }: Pick<Tag, 'part' | 'privateTo'>, filter: QueryFilter): boolean {
  if (privateTo || (part.sensor && !filter.sensors)) return false;
  const { ignore = [], where } = filter;
  for (let at: Entity | null = part.entity; at && ignore.length > 0; at = world.target(at, ChildOf)) if (ignore.includes(at)) return false;
  return where?.(part.entity) ?? true;
}

export function exitForMatter(opening: Opening): Opening | null {
  return opening.passage?.viewOnly ? null : opening.exitAt('simulated');
}
