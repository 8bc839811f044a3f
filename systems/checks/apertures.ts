import { PortalLink } from '../../components/portal.ts';
import { Gateway, Wire } from '../../components/wiring.ts';
import type { Entity } from '../../engine/ecs/entity.ts';
import type { World } from '../../engine/ecs/world.ts';
import { moverOf } from '../physics/ownership.ts';
import { castRay } from '../physics/queries/cast-ray.ts';
import { exitForMatter } from '../physics/queries/query.ts';
import { Rapier } from '../physics/rapier.ts';
import { FLUSH } from '../physics/scenery/seam.ts';
import type { Opening } from '../portals/opening.ts';
import { Openings } from '../portals/openings.ts';
import { describe, type Flaw, flawOf, rounded } from './flaw.ts';

/** Rays along each side of an exit. */
const PROBES = 9;
/** An exit needs this many metres in front of it or, if it is small, this share of its shorter side. */
const CLEARANCE = 0.25;

/** One that is closed is taken to be waiting for its link. */
export function findUnlinkedApertures(world: World): Flaw[] {
  const fault = {
    code: 'unlinked-aperture',
    field: 'Aperture',
    message: 'No link leads to or from it, so it shows nothing.',
    fix: 'Link it, or keep it closed until the game does.',
  };
  return [...world.resource(Openings).byEntity.values()]
    .filter(({ entity, isOpen, blockage }) => isOpen && blockage === 'unlinked' && world.sources(entity, PortalLink).size === 0)
    .filter(({ entity }) => !world.has(entity, Gateway) && !isWiredToLink(world, entity))
    .map(({ entity }) => flawOf(world, entity, fault));
}

export function isWiredToLink(world: World, aperture: Entity): boolean {
  const wires = (['target', 'to', 'orTo'] as const).flatMap((field) => [...world.sources(aperture, Wire, field)]);
  return wires.some((wire) => world.get(wire, Wire).action === 'link');
}

export function findBlockedExits(world: World): Flaw[] {
  if (!world.hasResource(Rapier)) return [];
  const exits = new Set([...world.resource(Openings).byEntity.values()].flatMap((entry) => exitForMatter(entry) ?? []));
  return [...exits].flatMap((exit) => {
    const depth = CLEARANCE * Math.min(2 * Math.min(exit.halfWidth, exit.halfHeight) * exit.simulated.pose.scale, 1);
    const blocker = blockerOf(world, exit, depth);
    if (!blocker) return [];
    const message = `Nothing can come out of it: ${describe(world, blocker)} is within ${rounded(depth)} m of its front.`;
    const fix = 'An aperture is left by its +Z side. Turn it round, or move it or what is in its way.';
    return flawOf(world, exit.entity, { code: 'blocked-exit', field: 'Aperture', message, fix });
  });
}

/**
 * What stops the ray from the middle, if fixed scenery stops them all. Less proves nothing,
 * since an aperture may be larger than the passage that it stands across.
 */
function blockerOf(world: World, exit: Opening, maxDistance: number): Entity | undefined {
  const { room, pose } = exit.simulated;
  const where = (entity: Entity): boolean => moverOf(world, entity) === null;
  const ray = { room: room || null, direction: pose.direction([0, 0, 1]), maxDistance, where };
  const probe = (x: number, y: number): Entity | undefined =>
    castRay(world, { ...ray, origin: pose.point([x, y, FLUSH * exit.halfSpan]) }).hit?.entity;
  const blocker = probe(0, 0);
  const shares = Array.from({ length: PROBES }, (_, i) => (2 * i + 1) / PROBES - 1);
  const spots = shares.flatMap((u) => shares.map((v) => [u * exit.halfWidth, v * exit.halfHeight]));
  return blocker && spots.every(([x, y]) => !exit.contains(x, y) || probe(x, y)) ? blocker : undefined;
}
