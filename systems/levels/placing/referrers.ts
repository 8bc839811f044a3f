import { Bone, Rig, Skin } from '../../../components/animation.ts';
import { PartOf } from '../../../components/room.ts';
import type { ComponentType } from '../../../engine/ecs/component.ts';
import type { Entity } from '../../../engine/ecs/entity.ts';
import type { World } from '../../../engine/ecs/world.ts';
import { levelComponents } from '../format.ts';

/** Placing a model gives these to it and its nodes, whatever a level says. */
export const MADE_BY_PLACING: readonly ComponentType[] = [Rig, Bone, Skin];

/** The entities outside a model that refer to one of its nodes, each with the field by which it does. */
export function referrersOf(world: World, node: Entity, model: Entity): (readonly [referrer: Entity, field: string])[] {
  return levelComponents(world).flatMap((type) =>
    Object.entries(type.fields).flatMap(([key, { kind }]) => {
      const sources = kind === 'entity' && !MADE_BY_PLACING.includes(type) ? [...world.sources(node, type, key)] : [];
      const field = type.kind === 'relation' ? type.name : `${type.name}.${key}`;
      return sources.filter((source) => !ownersOf(world, source).includes(model)).map((source) => [source, field] as const);
    }),
  );
}

/** What an entity is part of, what that is part of, and so on. */
export function ownersOf(world: World, entity: Entity): Entity[] {
  const owner = world.target(entity, PartOf);
  return owner ? [owner, ...ownersOf(world, owner)] : [];
}
