import { quatd, vec3d } from 'wgpu-matrix';
import { RigidBody } from '../../../components/physics.ts';
import { Traveler } from '../../../components/portal.ts';
import { InRoom } from '../../../components/room.ts';
import { Transform } from '../../../components/transform.ts';
import type { Entity } from '../../../engine/ecs/entity.ts';
import type { World } from '../../../engine/ecs/world.ts';
import type { EntityNews, NetId } from '../protocol.ts';
import type { Replicas } from './replicas.ts';

/** Enough of a body's state after one step to tell whether the server's is the same. */
export type Forecast = { readonly id: NetId; readonly room: NetId | undefined } & typeof Transform.defaults &
  Pick<typeof RigidBody.defaults, 'velocity'> &
  Pick<typeof Traveler.defaults, 'gravity'>;

/** Metres, and metres a second, at a scale of 1, and a share of a unit. Two solvers with other neighbours differ by less. */
const TOLERANCE = { position: 1e-3, velocity: 0.02, rotation: 1e-7, scale: 1e-6 };

export function forecastOf(world: World, replicas: Replicas, body: Entity): Forecast {
  const room = world.target(body, InRoom);
  const { velocity } = world.has(body, RigidBody) ? world.get(body, RigidBody) : RigidBody.defaults;
  const { gravity } = world.has(body, Traveler) ? world.get(body, Traveler) : Traveler.defaults;
  return {
    id: replicas.of(body)?.id ?? 0,
    room: room ? replicas.of(room)?.id : undefined,
    ...world.get(body, Transform),
    velocity,
    gravity,
  };
}

export function cameTrue(forecast: Forecast | undefined, { id, components }: EntityNews): boolean {
  if (forecast?.id !== id || forecast.room !== components[InRoom.name]?.target) return false;
  const truth = { ...Transform.defaults, ...RigidBody.defaults, ...components[Transform.name], ...components[RigidBody.name] };
  const gravity = (components[Traveler.name]?.gravity ?? null) as Forecast['gravity'];
  const isNear = (a: readonly number[], b: readonly number[], tolerance: number): boolean =>
    vec3d.distance([...a], [...b]) <= tolerance * Math.abs(truth.scale[1]);
  return (
    isNear(forecast.position, truth.position, TOLERANCE.position) &&
    isNear(forecast.velocity, truth.velocity, TOLERANCE.velocity) &&
    isNear(forecast.scale, truth.scale, TOLERANCE.scale) &&
    (gravity && forecast.gravity ? isNear(forecast.gravity, gravity, TOLERANCE.velocity) : gravity === forecast.gravity) &&
    1 - Math.abs(quatd.dot([...forecast.rotation], [...truth.rotation])) <= TOLERANCE.rotation
  );
}
