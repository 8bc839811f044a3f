import { vec3d } from 'wgpu-matrix';
import { RigidBody } from '../../components/physics.ts';
import { Crossed } from '../../components/portal.ts';
import { Time } from '../../engine/app/time.ts';
import type { Entity } from '../../engine/ecs/entity.ts';
import type { World } from '../../engine/ecs/world.ts';
import { gravityOf } from '../portals/carry-across.ts';
import { Simulation } from './simulation.ts';

/** A body falls by its old room's gravity for the whole of the step in which it crosses. This puts right the part after the crossing. */
export function changeGravity(world: World): void {
  const crossings = world.read(Crossed);
  if (crossings.length === 0) return;
  const felt = new Map<Entity, Float64Array>();
  for (const { traveler, to, through, time } of crossings) {
    const body = world.resource(Simulation).bodies.get(traveler);
    if (!body || body.build.isKinematic || body.isStanding || !world.has(traveler, RigidBody)) continue;
    const before = through.vector(felt.get(traveler) ?? body.gravity);
    const after = vec3d.mulScalar([...gravityOf(world, traveler, to)], body.gravityScale);
    const rest = (1 - time) * world.resource(Time).delta;
    felt.set(traveler, after);
    world.set(traveler, RigidBody, {
      velocity: vec3d.addScaled([...world.get(traveler, RigidBody).velocity], vec3d.subtract(after, before), rest),
    });
  }
}
