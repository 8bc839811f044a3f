import { Mesh } from '../../components/mesh.ts';
import { Name } from '../../components/name.ts';
import { Collider } from '../../components/physics.ts';
import { Aperture } from '../../components/portal.ts';
import { Interior, PartOf } from '../../components/room.ts';
import { GlobalTransform } from '../../components/transform.ts';
import type { Entity } from '../../engine/ecs/entity.ts';
import type { World } from '../../engine/ecs/world.ts';
import type { Fault } from '../../engine/error.ts';
import { ORIGIN } from '../../engine/math/matrix.ts';
import type { Numbers } from '../../engine/math/vector.ts';
import { nameOf } from '../levels/node-of.ts';
import { roomOf } from '../transform/hierarchy.ts';

/** Something in a world that a player would notice. */
export interface Flaw extends Fault {
  /** The entity that `entity` names. */
  readonly subject: Entity;
}

/** Yields wherever it may be paused, so that a page can spread it between frames. */
export type Search = Generator<void, Flaw[]>;

export function flawOf(world: World, entity: Entity, fault: Fault): Flaw {
  const subject = authoredOf(world, entity);
  return { ...fault, subject, entity: nameOf(world, subject) ?? subject };
}

/** What somebody wrote: a slab's `Interior`, or a primitive's node. */
export function authoredOf(world: World, entity: Entity): Entity {
  const whole = world.has(entity, Name) ? null : world.target(entity, PartOf);
  return whole ? authoredOf(world, whole) : entity;
}

/** By its name or, since an id is no help in finding a thing, by its kind and place. */
export function describe(world: World, entity: Entity): string {
  const authored = authoredOf(world, entity);
  const name = nameOf(world, authored);
  const isSlab = authored !== entity && world.has(authored, Interior);
  if (name !== undefined) return `${isSlab ? 'the Interior of ' : ''}${JSON.stringify(name)}`;
  const kind = isSlab ? "Interior's slab" : ([Aperture, Mesh, Collider].find((type) => world.has(entity, type))?.name ?? 'entity');
  const origin = world.get(entity, GlobalTransform).matrix.slice(ORIGIN, ORIGIN + 3);
  return `the ${kind} at ${describePlace(world, roomOf(world, entity), origin)}`;
}

export function describePlace(world: World, room: Entity | null, point: Numbers): string {
  const name = room ? nameOf(world, room) : undefined;
  return `[${Array.from(point, rounded).join(', ')}]${name === undefined ? '' : ` in ${JSON.stringify(name)}`}`;
}

/** To the millimetre. */
export function rounded(metres: number): number {
  return Number(metres.toFixed(3));
}
