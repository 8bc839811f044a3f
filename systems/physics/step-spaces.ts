import { vec3d } from 'wgpu-matrix';
import { Time } from '../../engine/app/time.ts';
import type { World } from '../../engine/ecs/world.ts';
import { clamp } from '../../engine/math/vector.ts';
import { type Body, TOP_SPEED } from './body.ts';
import type { Copy } from './copy.ts';
import { Simulation } from './simulation.ts';
import { type Space, Spaces } from './space.ts';

/** Rapier's own, in metres: how far things may sink into each other, and how near they come before they have a contact. */
const ALLOWED_ERROR = 0.005;
const PREDICTION = 0.02;

/** Runs Rapier in each room where anything is stirring, and notes the bodies that it woke. */
export function stepSpaces(world: World): void {
  const spaces = world.resource(Spaces);
  const simulation = world.resource(Simulation);
  if (spaces.restless.size === 0) return;
  const crowds = crowdsOf(simulation.awake);
  const running = [...spaces.restless];
  spaces.restless.clear();
  for (const space of running) {
    const crowd = crowds.get(space);
    fitTolerances(space, crowd, simulation.awake);
    space.step(world.resource(Time).delta);
    if (crowd?.copies !== space.copies.size) noteWoken(space, simulation.awake);
    if (space.isEmpty) spaces.free(space);
  }
  for (const solid of simulation.gliding) solid.arrive(simulation.nextStamp());
  if (simulation.gliding.size > 0) simulation.gliding.clear();
}

function noteWoken(space: Space, awake: Set<Body>): void {
  space.physics.forEachActiveRigidBody(({ userData }) => {
    const copy = userData as Copy | undefined;
    if (copy?.share) awake.add(copy.body);
  });
}

/** The extremes of what is awake in a room. */
class Crowd {
  /** Those that only follow count here alone. */
  copies = 0;
  smallest = Infinity;
  largest = 0;
}

function crowdsOf(bodies: ReadonlySet<Body>): Map<Space, Crowd> {
  const crowds = new Map<Space, Crowd>();
  for (const { copies } of bodies) {
    for (const { space, share, scale } of copies) {
      let crowd = crowds.get(space);
      if (!crowd) {
        crowd = new Crowd();
        crowds.set(space, crowd);
      }
      crowd.copies++;
      if (share === 0) continue;
      crowd.smallest = Math.min(crowd.smallest, scale);
      crowd.largest = Math.max(crowd.largest, scale);
    }
  }
  return crowds;
}

/**
 * Rapier has one unit of length for a world, which sets its tolerances, when things sleep and how fast they may go.
 * It is the smallest traveler's, so that a shrunken body acts as its twin, and is raised only to let a larger one keep its speed.
 */
function fitTolerances(space: Space, crowd: Crowd | undefined, awake: ReadonlySet<Body>): void {
  if (!crowd?.largest) return;
  const { physics } = space;
  const { smallest, largest } = crowd;
  const unit = smallest === largest ? smallest : clamp((2 * fastestIn(space, awake) + 10 * largest) / TOP_SPEED, smallest, largest);
  physics.lengthUnit = unit;
  physics.integrationParameters.normalizedAllowedLinearError = (ALLOWED_ERROR * smallest) / unit;
  physics.integrationParameters.normalizedPredictionDistance = (PREDICTION * smallest) / unit;
}

function fastestIn({ copies }: Space, awake: ReadonlySet<Body>): number {
  let fastest = 0;
  for (const { body, share, enlargement } of copies) {
    if (share > 0 && awake.has(body)) fastest = Math.max(fastest, vec3d.length(body.velocity) * enlargement);
  }
  return fastest;
}
