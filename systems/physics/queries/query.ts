// What the queries have in common.
import { vec3d } from 'wgpu-matrix';
import { ChildOf } from '../../../components/transform.ts';
import { type Entity, NO_ENTITY } from '../../../engine/ecs/entity.ts';
import { field, type Vec3 } from '../../../engine/ecs/fields.ts';
import { type Field, invalidValue, requireFields } from '../../../engine/ecs/schema.ts';
import type { World } from '../../../engine/ecs/world.ts';
import { type Fault, TransomError } from '../../../engine/error.ts';
import type { Similarity } from '../../../engine/math/similarity.ts';
import type { Opening } from '../../portals/opening.ts';
import { MOST_HOPS } from '../../portals/sweep.ts';
import type { Route } from '../route.ts';
import type { Tag } from '../tag.ts';

export type Vector = Vec3 | Float64Array;

/** Which colliders a query through portals can meet. */
export interface QueryFilter {
  /** Entities that are not there for the query, along with their children. */
  readonly ignore?: readonly Entity[];
  /** Is asked about the entity of each collider that is left. It must not change the world. */
  readonly where?: (entity: Entity) => boolean;
  /** Whether sensors count. False by default. */
  readonly sensors?: boolean;
}

/** What `castRay` and `castShape` both take. The origin and direction are in the coordinates of `room`. */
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

/** Where a ray or a shape met a collider. */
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

/** The path of a ray or a shape through portals, and what stopped it, if anything did. */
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

export const DEFAULT_HOPS = 16;

const POINT = field.vec3();
const FLAG = field.boolean(false);
const ROOM = field.entity();
const LIMIT_FIELDS = {
  maxDistance: field.number(1000, { min: 0, max: 1e6 }),
  maxHops: field.integer(DEFAULT_HOPS, { min: 0, max: MOST_HOPS - 1 }),
};

function read<Value, Input>(kind: Field<Value, Input>, path: string, input: Input): Value {
  const faults: Fault[] = [];
  const value = kind.parse(input, path, faults);
  if (faults.length > 0) throw new TransomError(faults[0]);
  return value;
}

export function readPoint(path: string, input: Vector): Float64Array {
  return Float64Array.from(read(POINT, path, input));
}

/** Made a unit. */
export function readDirection(path: string, input: Vector): Float64Array {
  const direction = readPoint(path, input);
  const length = vec3d.length(direction);
  if (length > 0) return vec3d.divScalar(direction, length, direction);
  throw new TransomError({
    code: 'invalid-value',
    field: path,
    message: 'It has no length.',
    fix: 'Give a direction that is not all zeros.',
  });
}

/** The default room is `NO_ENTITY`. One that has been despawned is refused. */
export function readRoom(world: World, path: string, input: Entity | null): Entity {
  const room = read(ROOM, path, input ?? null);
  if (room) world.handle(room);
  return room ?? NO_ENTITY;
}

export type Limits = Required<Pick<CastOptions, 'maxDistance' | 'maxHops'>>;

export function readLimits(name: string, options: Partial<Limits>): Limits {
  const { maxDistance = LIMIT_FIELDS.maxDistance.default, maxHops = LIMIT_FIELDS.maxHops.default } = options;
  requireFields(LIMIT_FIELDS, { maxDistance, maxHops }, name);
  return { maxDistance, maxHops };
}

export function checkFilter(name: string, { ignore = [], where, sensors }: QueryFilter): void {
  if (!Array.isArray(ignore)) throw new TransomError(invalidValue(`${name}.ignore`, ignore, 'a list of entities'));
  if (where && typeof where !== 'function') throw new TransomError(invalidValue(`${name}.where`, where, 'a function of an entity'));
  read(FLAG, `${name}.sensors`, sensors ?? false);
}

export function passes(world: World, tag: Pick<Tag, 'part' | 'privateTo'>, filter: QueryFilter): boolean {
  return isThereFor(world, tag, filter) && (filter.where?.(tag.part.entity) ?? true);
}

/** By all of the filter but its `where`. */
export function isThereFor(world: World, { part, privateTo }: Pick<Tag, 'part' | 'privateTo'>, { sensors, ignore }: QueryFilter): boolean {
  return !privateTo && !part.isLegs && (sensors || !part.sensor) && !isIgnored(world, part.entity, ignore);
}

export function isIgnored(world: World, entity: Entity, ignore: readonly Entity[] = []): boolean {
  for (let at: Entity | null = entity; at && ignore.length > 0; at = world.target(at, ChildOf)) if (ignore.includes(at)) return true;
  return false;
}

export function exitForMatter(opening: Opening): Opening | null {
  return opening.passage?.viewOnly ? null : opening.exitAt('simulated');
}

export function exitForSight(opening: Opening): Opening | null {
  return opening.exitAt('simulated');
}
