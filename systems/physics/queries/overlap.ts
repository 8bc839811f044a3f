import { vec3d } from 'wgpu-matrix';
import type { Entity } from '../../../engine/ecs/entity.ts';
import type { World } from '../../../engine/ecs/world.ts';
import { catchUp } from '../catch-up.ts';
import { type Form, rapierShape } from '../form.ts';
import { fromXyz, Rapier, type RapierModule, xyz, xyzw } from '../rapier.ts';
import { formOfShape, type Obstacle, obstaclesRound, type QueryShape } from './obstacles.ts';
import { type QueryFilter, readPoint, readRoom, type Vector } from './query.ts';

export interface OverlapOptions extends QueryFilter {
  /** `null` is the default room. */
  readonly room: Entity | null;
  readonly position: Vector;
  readonly shape: QueryShape;
}

/** The bodies, and the entities of fixed colliders, that a shape overlaps, each once. It reaches through apertures as a traveler would. */
export function overlap(world: World, options: OverlapOptions): Entity[] {
  const room = readRoom(world, 'overlap.room', options.room);
  const form = formOfShape('overlap.shape', options.shape, readPoint('overlap.position', options.position));
  catchUp(world);
  const met = obstaclesRound(world, room, form, vec3d.zero(), options).filter((obstacle) => meets(world.resource(Rapier), form, obstacle));
  return [...new Set(met.map(({ body }) => body))].sort((a, b) => a - b);
}

function meets(rapier: RapierModule, form: Form, { form: other, isThere }: Obstacle): boolean {
  const placed = [rapierShape(rapier, other), xyz(other.pose.position), xyzw(other.pose.rotation)] as const;
  const contact = rapierShape(rapier, form).contactShape(xyz(form.pose.position), xyzw(form.pose.rotation), ...placed, 0);
  return contact !== null && contact.distance < 0 && (isThere(fromXyz(contact.point1)) || isThere(fromXyz(contact.point2)));
}
