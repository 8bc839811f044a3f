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
  const running = [...spaces.restless];
  spaces.restless.clear();
  for (const space of running) {
    fitTolerances(space);
    space.step(world.resource(Time).delta);
    if (!space.roll.isAllAwake) noteWoken(space, simulation.awake);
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

/**
 * Rapier has one unit of length for a world, which sets its tolerances, when things sleep and how fast they may go.
 * It is the smallest traveler's, so that a shrunken body acts as its twin, and is raised only to let a larger one keep its speed.
 */
function fitTolerances(space: Space): void {
  const { physics } = space;
  const { scales } = space.roll;
  if (!scales) return;
  const { smallest, largest } = scales;
  const unit = smallest === largest ? smallest : clamp((2 * fastestIn(space) + 10 * largest) / TOP_SPEED, smallest, largest);
  physics.lengthUnit = unit;
  physics.integrationParameters.normalizedAllowedLinearError = (ALLOWED_ERROR * smallest) / unit;
  physics.integrationParameters.normalizedPredictionDistance = (PREDICTION * smallest) / unit;
}

function fastestIn({ copies }: Space): number {
  let fastest = 0;
  for (const { body, share, enlargement } of copies) {
    if (share > 0 && body.isAwake) fastest = Math.max(fastest, vec3d.length(body.velocity) * enlargement);
  }
  return fastest;
}
