import type { Entity } from '../../../../engine/ecs/entity.ts';
import type { World } from '../../../../engine/ecs/world.ts';
import type { Opening } from '../../../../systems/portals/opening.ts';
import { Openings } from '../../../../systems/portals/openings.ts';
import { Plan } from '../../../../systems/portals/plan.ts';
import type { PlannedView } from '../../../../systems/portals/planned-view.ts';
import { hitMeshes, type MeshHit } from './hit-meshes.ts';
import type { Span } from './hit-shapes.ts';
import { depthOfPlane, pointAt, type Ray } from './ray.ts';
import { type Pixel, Sight } from './sight.ts';

/** The part of a line of sight that lies in one view. */
export interface Leg extends Span {
  readonly sight: Sight;
  readonly ray: Ray;
  /** The surface on which it ends, if it does. Only the last leg can. */
  readonly hit: MeshHit | undefined;
}

/** As a share of its depth: an aperture beats a wall that is this little in front of it, as it does in the picture. */
export const FLUSH = 1e-3;

/** What a pixel sees, by way of the views that the last frame drew. There are no legs if it drew none. */
export function trace(world: World, pixel: Pixel, ignore?: ReadonlySet<Entity>): Leg[] {
  const legs: Leg[] = [];
  let view: PlannedView | undefined = world.resource(Plan).roots[0];
  while (view && !view.refusal) {
    const sight = new Sight(world, view);
    const [ray, from] = [sight.rayAt(pixel), legs.at(-1)?.to ?? 0];
    const [next, depth] = nextView(world, view, ray, from, ignore);
    const hit = hitMeshes(world, ray, { room: view.room, from, to: depth * (1 - FLUSH), ignore });
    legs.push({ sight, ray, from, to: hit?.depth ?? depth, hit });
    view = hit ? undefined : next;
  }
  return legs;
}

/** Where a ray goes through an aperture's outline, from either side. `Infinity` if it does not. */
export function depthOfOpening(opening: Opening, ray: Ray): number {
  const { pose } = opening.drawn;
  const depth = depthOfPlane(ray, pose.position, pose.direction([0, 0, 1]));
  const [x, y] = pose.localPoint(pointAt(ray, depth));
  return depth > 0 && opening.contains(x, y) ? depth : Infinity;
}

function nextView(
  world: World,
  view: PlannedView,
  ray: Ray,
  from: number,
  ignore?: ReadonlySet<Entity>,
): [PlannedView | undefined, number] {
  let next: [PlannedView | undefined, number] = [undefined, Infinity];
  for (const child of view.children) {
    const opening = world.resource(Openings).byEntity.get(child.aperture as Entity);
    const depth = opening && !ignore?.has(opening.entity) ? depthOfOpening(opening, ray) : Infinity;
    if (depth > from && depth < next[1]) next = [child, depth];
  }
  return next;
}
