import { Preparers } from '../../components/assets.ts';
import { ChildOf, Transform } from '../../components/transform.ts';
import { Dormant } from '../../engine/ecs/dormant.ts';
import type { Entity } from '../../engine/ecs/entity.ts';
import type { Preparation } from '../assets/preparation.ts';
import { Global } from '../transform/propagate-transforms.ts';

/** Has each feature do its heavy work for dormant entities whose files have arrived: uploading, setting text, building shapes. */
export async function prepareEntities(preparation: Preparation, entities: readonly Entity[]): Promise<void> {
  const { world } = preparation;
  const isWaiting = (entity: Entity): boolean => world.has(entity, Dormant);
  // A collider's shape depends on its scale, and on where its model's nodes are.
  await preparation.each(entities, (entity) => {
    const parent = world.target(entity, ChildOf);
    if (isWaiting(entity) && world.has(entity, Transform) && !(parent && isWaiting(parent) && world.has(parent, Transform))) {
      world.resource(Global).updateFamily(entity);
    }
  });
  await preparation.each(entities, (entity) => {
    for (const prepare of isWaiting(entity) ? world.resource(Preparers) : []) {
      const release = prepare(world, entity);
      if (release) preparation.hold(release);
    }
  });
}
