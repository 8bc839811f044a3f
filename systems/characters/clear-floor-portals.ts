import { vec3d } from 'wgpu-matrix';
import { Character } from '../../components/character.ts';
import { RigidBody } from '../../components/physics.ts';
import { Crossed } from '../../components/portal.ts';
import { Transform } from '../../components/transform.ts';
import type { World } from '../../engine/ecs/world.ts';
import { Simulation } from '../physics/simulation.ts';
import { gravityOf } from '../portals/carry-across.ts';
import { Openings } from '../portals/openings.ts';

/** The cosine of the greatest tilt at which an aperture still counts as lying on a floor. */
const LEVEL = 0.7;

/**
 * Between two floor portals a character that has lost its speed would bob at the hips for ever, with nothing to stand on.
 * So it comes out at least fast enough to lift its feet clear, as it would had it just walked in.
 */
export function clearFloorPortals(world: World): void {
  for (const { traveler, exit, to, through } of world.read(Crossed)) {
    const body = world.resource(Simulation).bodies.get(traveler);
    if (!body || !world.has(traveler, Character)) continue;
    const gravity = vec3d.mulScalar([...gravityOf(world, traveler, to)], body.gravityScale);
    const up = vec3d.normalize(vec3d.negate(gravity));
    const formerUp = vec3d.normalize(vec3d.negate(through.direction(body.gravity)));
    const outwards = world.resource(Openings).byEntity.get(exit)?.simulated.pose.direction([0, 0, 1]);
    if (!outwards || vec3d.dot(outwards, up) < LEVEL || vec3d.dot(outwards, formerUp) > -LEVEL) continue;

    const velocity = Float64Array.from(world.get(traveler, RigidBody).velocity);
    const rise = vec3d.dot(velocity, up);
    const height = world.get(traveler, Character).height * world.get(traveler, Transform).scale[1];
    const least = Math.sqrt(vec3d.length(gravity) * height);
    if (rise >= least) continue;
    world.set(traveler, RigidBody, { velocity: vec3d.addScaled(velocity, up, least - rise) });
  }
}
