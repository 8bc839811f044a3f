import { vec3d } from 'wgpu-matrix';
import type { Entity } from '../../../engine/ecs/entity.ts';
import type { World } from '../../../engine/ecs/world.ts';
import { heightAbove } from '../../../engine/math/plane.ts';
import type { Similarity } from '../../../engine/math/similarity.ts';
import { vector3 } from '../../../engine/math/vector.ts';
import { ON_PLANE } from '../../portals/opening.ts';
import { Openings } from '../../portals/openings.ts';
import { Frontier } from '../../portals/routes/frontier.ts';
import { catchUp } from '../catch-up.ts';
import { bodyEntityOf } from '../ownership.ts';
import { type Route, routeKey } from '../route.ts';
import { type Beam, narrow, wholeRoom } from './beam.ts';
import { traceRay } from './cast-ray.ts';
import { type Located, locate, type Place } from './place.ts';
import { checkFilter, exitForMatter, exitForSight, type Limits, type QueryFilter, readLimits, type Segment } from './query.ts';

/** For `lineOfSight`. */
export interface SightOptions extends QueryFilter, Partial<Limits> {
  /** Whether it passes view-only links. True by default. */
  readonly windows?: boolean;
}

/** The path by which `lineOfSight` sees its target. */
export interface Sight {
  /** The way to look, as a unit in the looker's room. */
  readonly direction: Float64Array;
  /** In the looker's metres. */
  readonly distance: number;
  readonly segments: readonly Segment[];
  readonly hops: Route;
  /** From the looker's coordinates to those of what is seen. */
  readonly through: Similarity;
}

/** What is hit within this last share of the way hides nothing, so that a point on a surface can be seen. */
const LAST_SHARE = 1e-4;

/**
 * The shortest clear, straight line from one place to another, directly or through apertures.
 * An entity stands for its origin, and neither it nor the body that it is part of is in the way.
 */
export function lineOfSight(world: World, from: Place | Entity, to: Place | Entity, options: SightOptions = {}): Sight | null {
  catchUp(world);
  const eye = locate(world, 'lineOfSight.from', from);
  const target = locate(world, 'lineOfSight.to', to);
  const { maxDistance, maxHops } = readLimits('lineOfSight', options);
  checkFilter('lineOfSight', options);
  const selves = [from, to].flatMap((end) => (typeof end === 'number' ? [bodyEntityOf(world, end) ?? end] : []));
  const rules = { ...options, maxHops, windows: options.windows ?? true, ignore: [...selves, ...(options.ignore ?? [])] };

  let best: Sight | null = null;
  const beams = new Frontier<Beam>();
  for (let beam: Beam | undefined = wholeRoom(eye.room); beam; beam = beams.take()) {
    const reach: number = best?.distance ?? maxDistance;
    if (beam.nearest > reach) break;
    const sight: Sight | null = beam.room === target.room ? lookAlong(world, beam, eye, target, { ...rules, maxDistance: reach }) : null;
    best = sight ?? best;
    if (beam.hops.length < maxHops) for (const next of branch(world, beam, eye, rules.windows)) beams.add(next, next.nearest);
  }
  return best;
}

function branch(world: World, beam: Beam, eye: Located, windows: boolean): Beam[] {
  return [...world.resource(Openings).simulated.in(beam.room)].flatMap((entry) => {
    const exit = windows ? exitForSight(entry) : exitForMatter(entry);
    return (exit && narrow(beam, eye.position, entry, exit)) ?? [];
  });
}

/** A beam knows nothing of walls, nor of the apertures that it does not take, so a ray has the last word. */
function lookAlong(world: World, beam: Beam, eye: Located, target: Located, rules: SightOptions & Limits): Sight | null {
  const image = beam.through.localPoint(target.position);
  const distance = vec3d.distance(image, eye.position);
  if (distance > rules.maxDistance || beam.bounds.some((plane) => heightAbove(plane, image) < -ON_PLANE)) return null;
  const direction = distance > 0 ? vec3d.divScalar(vec3d.subtract(image, eye.position), distance) : vector3(0, 0, -1);
  const ray = { ...rules, room: eye.room || null, origin: eye.position, direction, maxDistance: distance };
  const { segments, hops, through, distance: reached } = traceRay(world, ray);
  const isClear = reached >= distance * (1 - LAST_SHARE) && routeKey(hops) === routeKey(beam.hops);
  return isClear ? { direction, distance, segments, hops, through } : null;
}
