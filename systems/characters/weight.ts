// A character's legs touch nothing, so its weight is handed to the body that it stands on.
import { vec3d } from 'wgpu-matrix';
import type { Entity } from '../../engine/ecs/entity.ts';
import type { World } from '../../engine/ecs/world.ts';
import { massOf } from '../physics/impulses.ts';
import { xyz } from '../physics/rapier.ts';
import { Simulation } from '../physics/simulation.ts';
import type { Ground } from './footing.ts';
import type { Stance } from './stance.ts';

/** A body bears at most this many times its own mass of a character. More would crush it into the floor. */
const MOST_LOAD = 4;

/** For one step. It is a force that wakes nothing: with an impulse in each step, a crate would never rest, and its rider would creep. */
export function weighOn(world: World, { entity, gravity }: Stance, { copy, point, through }: Ground): void {
  if (!copy || copy.body.build.isKinematic) return;
  const toHome = copy.sheet.end.inverse();
  const toBearer = toHome.times(through);
  const mass = Math.min(massOf(world, entity) * toBearer.scale ** 3, MOST_LOAD * massOf(world, copy.body.build.entity));
  for (const { rigid, share, sheet } of copy.body.copies) {
    const weight = vec3d.mulScalar(sheet.end.vector(toBearer.vector(gravity)), share * mass * sheet.end.scale ** 3);
    rigid.addForceAtPoint(xyz(weight), xyz(sheet.end.point(toHome.point(point))), false);
  }
}

export function takeWeightOff(world: World, { entity }: Ground): void {
  for (const copy of world.resource(Simulation).bodies.get(entity)?.copies ?? []) copy.applyForces();
}

/** For when the load on it has come, gone or moved. */
export function wakeBearer(world: World, entity: Entity | null): void {
  const simulation = world.resource(Simulation);
  const body = entity && simulation.bodies.get(entity);
  if (body) simulation.wake(body);
}
