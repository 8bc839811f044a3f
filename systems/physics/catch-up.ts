import { Timing } from '../../engine/app/time.ts';
import type { World } from '../../engine/ecs/world.ts';
import { TransomError } from '../../engine/error.ts';
import { resolveLinks } from '../portals/resolve-links.ts';
import { advanceApertures, trackApertures } from '../portals/track-apertures.ts';
import { trackTravelers } from '../portals/track-travelers.ts';
import { buildInteriors } from '../shapes/build-interiors.ts';
import { propagateTransforms } from '../transform/propagate-transforms.ts';
import { noteEdits } from './edits.ts';
import { Rapier } from './rapier.ts';
import { reachThrough } from './reach-through.ts';
import { Simulation } from './simulation.ts';
import { syncBodies } from './sync-bodies.ts';
import { syncColliders } from './sync-colliders.ts';
import { watchApertures } from './watch-apertures.ts';

/** Each remembers what it has seen wherever it runs, so with nothing changed they cost next to nothing. */
const SYNC = [
  buildInteriors,
  propagateTransforms,
  resolveLinks,
  trackApertures,
  trackTravelers,
  noteEdits,
  syncColliders,
  syncBodies,
  watchApertures,
];

export function syncPhysics(world: World): void {
  for (const system of SYNC) world.run(system);
}

/** Once kinematic scenery has moved: tells the solver where that, and each aperture, will be at the end of the step. */
export function aimAtStepEnd(world: World): void {
  syncPhysics(world);
  world.run(advanceApertures);
}

/** Lets a question be asked between steps, of things that were spawned, moved or taken through a portal a moment ago. */
export function catchUp(world: World): void {
  if (!world.hasResource(Rapier)) {
    throw new TransomError({ code: 'no-physics', message: 'This world has no physics.', fix: 'Add physicsPlugin to the App first.' });
  }
  syncPhysics(world);
  const { disturbed } = world.resource(Simulation);
  if (disturbed.size === 0) return;
  for (const body of disturbed) if (body.build.isTraveler || body.isEntangled) reachThrough(world, body, 'simulated');
  for (const { copies } of disturbed) for (const copy of copies.slice(1)) copy.place('end', world.resource(Timing).step, true);
  disturbed.clear();
}
