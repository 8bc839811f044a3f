import { vec3d } from 'wgpu-matrix';
import { type Entity, NO_ENTITY } from '../../../engine/ecs/entity.ts';
import { field } from '../../../engine/ecs/fields.ts';
import { requireFields } from '../../../engine/ecs/schema.ts';
import type { World } from '../../../engine/ecs/world.ts';
import { catchUp } from '../catch-up.ts';
import { rapierShape } from '../form.ts';
import { fromXyz, Rapier, xyz, xyzw } from '../rapier.ts';
import { formOfShape, obstaclesRound, type QueryShape } from './obstacles.ts';
import type { QueryFilter, Vector } from './query.ts';

export interface OverlapOptions extends QueryFilter {
  /** `null` is the default room. */
  readonly room: Entity | null;
  readonly position: Vector;
  readonly shape: QueryShape;
}

const OVERLAP_FIELDS = { position: field.vec3() };

/** The bodies, and the entities of fixed colliders, that a shape overlaps, each once. It reaches through apertures as a traveler would. */
export function overlap(world: World, options: OverlapOptions): Entity[] {
  catchUp(world);
  requireFields(OVERLAP_FIELDS, { position: options.position ?? null }, 'overlap');
  const rapier = world.resource(Rapier);
  const form = formOfShape('overlap.shape', options.shape, Float64Array.from(options.position));
  const shape = rapierShape(rapier, form);
  const { position, rotation } = form.pose;
  const met = obstaclesRound(world, options.room ?? NO_ENTITY, form, vec3d.zero(), options).filter(({ form: other, isThere }) => {
    const contact = shape.contactShape(
      xyz(position),
      xyzw(rotation),
      rapierShape(rapier, other),
      xyz(other.pose.position),
      xyzw(other.pose.rotation),
      0,
    );
    return contact !== null && contact.distance < 0 && (isThere(fromXyz(contact.point1)) || isThere(fromXyz(contact.point2)));
  });
  return [...new Set(met.map(({ body }) => body))].sort((a, b) => a - b);
}
