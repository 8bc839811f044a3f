import type { World } from '../../engine/ecs/world.ts';
import { resolveLinks } from '../portals/resolve-links.ts';
import { trackApertures } from '../portals/track-apertures.ts';
import { buildInteriors } from '../shapes/build-interiors.ts';
import { propagateTransforms } from '../transform/propagate-transforms.ts';
import { findBlockedExits, findUnlinkedApertures } from './apertures.ts';
import type { Flaw, Search } from './flaw.ts';
import { searchForZFighting } from './surfaces/z-fighting.ts';

/** Looks the world over as it stands: for z-fighting, unlinked apertures and, if it has physics, blocked exits. No time passes. */
export function findFlaws(world: World): Flaw[] {
  const search = searchForFlaws(world);
  let step = search.next();
  while (!step.done) step = search.next();
  return step.value;
}

export function* searchForFlaws(world: World): Search {
  for (const system of [buildInteriors, propagateTransforms, resolveLinks, trackApertures]) world.run(system);
  return [...findUnlinkedApertures(world), ...findBlockedExits(world), ...(yield* searchForZFighting(world))];
}
