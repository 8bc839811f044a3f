// A correction is made at once in the simulation. What is drawn stays where it was, and closes the gap over the next few frames.
import { vec3d } from 'wgpu-matrix';
import { Crossed } from '../../../components/portal.ts';
import { StepMotion, Transform } from '../../../components/transform.ts';
import { Time } from '../../../engine/app/time.ts';
import { type Entity, NO_ENTITY } from '../../../engine/ecs/entity.ts';
import type { World } from '../../../engine/ecs/world.ts';
import { Similarity } from '../../../engine/math/similarity.ts';
import { scaleOf } from '../../characters/holds.ts';
import { through } from '../../portals/opening.ts';
import { Openings } from '../../portals/openings.ts';
import { roomOf } from '../../transform/hierarchy.ts';
import { Motions } from '../../transform/motion.ts';

/** The share of the gap that is closed each second. */
const RATE = 10;
/** Metres, at a scale of 1. A longer gap is a teleport, and is not hidden. A shorter one is over. */
const LONGEST = 3;
const SHORTEST = 1e-4;

/** Call the result once the entity has been corrected. */
export function holdInView(world: World, entity: Entity): () => void {
  const { offsets } = world.resource(Motions);
  const room = roomOf(world, entity) ?? NO_ENTITY;
  const drawn = vec3d.add(positionOf(world, entity), offsets.get(entity) ?? [0, 0, 0]);
  return () => {
    offsets.delete(entity);
    if (!world.has(entity, Transform)) return;
    const now = positionOf(world, entity);
    const gaps = imagesOf(world, drawn, room, roomOf(world, entity) ?? NO_ENTITY).map((image) => vec3d.subtract(image, now));
    const [gap] = gaps.sort((a, b) => vec3d.length(a) - vec3d.length(b));
    if (gap && vec3d.length(gap) < LONGEST * scaleOf(world, entity)) offsets.set(entity, gap);
  };
}

/** For each frame, after its steps. */
export function closeGaps(world: World): void {
  const { offsets } = world.resource(Motions);
  for (const entity of world.removed(Transform)) offsets.delete(entity);
  for (const [entity, gap] of offsets) {
    vec3d.mulScalar(gap, Math.exp(-RATE * world.resource(Time).delta), gap);
    if (vec3d.length(gap) < SHORTEST * scaleOf(world, entity)) offsets.delete(entity);
    world.markChanged(entity, StepMotion);
  }
}

/** For after each crossing pass. */
export function carryGaps(world: World): void {
  for (const { traveler, through } of world.read(Crossed)) {
    const gap = world.resource(Motions).offsets.get(traveler);
    if (gap) through.vector(gap, gap);
  }
}

/** The correction may have put it on the other side of a portal, whichever way that leads. */
function imagesOf(world: World, point: Float64Array, from: Entity, to: Entity): Float64Array[] {
  const linksBetween = (start: Entity, end: Entity): Similarity[] =>
    [...world.resource(Openings).simulated.in(start)].flatMap((entry) => {
      const exit = entry.exitAt('simulated');
      return exit?.simulated.room === end ? through(entry, exit, 'simulated', new Similarity()) : [];
    });
  const onward = linksBetween(from, to).map((link) => link.point(point));
  return [...(from === to ? [point] : []), ...onward, ...linksBetween(to, from).map((link) => link.localPoint(point))];
}

function positionOf(world: World, entity: Entity): Float64Array {
  return Float64Array.from(world.get(entity, Transform).position);
}
