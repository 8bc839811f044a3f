import { Character } from '../../components/character.ts';
import { FirstPerson } from '../../components/first-person.ts';
import { Bounds } from '../../components/mesh.ts';
import { Collider } from '../../components/physics.ts';
import type { Entity } from '../../engine/ecs/entity.ts';
import type { World } from '../../engine/ecs/world.ts';
import { familyOf } from '../transform/hierarchy.ts';
import { type Box, boxOn } from './box.ts';

/** Metres, for a `FirstPerson` that has no body. */
const GHOST_RADIUS = 0.1;
const NOTHING = [0, 0, 0];

/** The room that an entity and its children take up, roughly, with or without physics. Something that has no size is a point. */
export function bulkOf(world: World, entity: Entity): Box[] {
  if (world.has(entity, Character)) {
    const { height, radius } = world.get(entity, Character);
    return [capsuleOn(world, entity, height / 2, height, radius)];
  }
  if (world.has(entity, FirstPerson)) {
    const height = world.get(entity, FirstPerson).eyeHeight + GHOST_RADIUS;
    return [capsuleOn(world, entity, height / 2, height, GHOST_RADIUS)];
  }
  const parts = familyOf(world, entity).flatMap((member) => colliderOn(world, member) ?? boundsOn(world, member) ?? []);
  return parts.length > 0 ? parts : [boxOn(world, entity, NOTHING, NOTHING)];
}

function capsuleOn(world: World, entity: Entity, middle: number, height: number, radius: number): Box {
  return boxOn(world, entity, [0, middle, 0], [0, Math.max(height / 2 - radius, 0), 0], radius);
}

/** Nothing for a collider that takes the shape of a mesh. */
function colliderOn(world: World, entity: Entity): Box | undefined {
  if (!world.has(entity, Collider)) return undefined;
  const { shape, size, radius, height, points } = world.get(entity, Collider);
  if (shape === 'box') return boxOn(world, entity, NOTHING, [size[0] / 2, size[1] / 2, size[2] / 2]);
  if (shape === 'sphere' || shape === 'capsule') return capsuleOn(world, entity, 0, shape === 'sphere' ? 0 : height, radius);
  if (shape === 'auto' || points.length === 0) return undefined;
  const extreme = (pick: typeof Math.min): number[] =>
    [0, 1, 2].map((i) => points.reduce((most, point) => pick(most, point[i]), points[0][i]));
  const [low, high] = [extreme(Math.min), extreme(Math.max)];
  const centre = low.map((lane, i) => (lane + high[i]) / 2);
  const half = low.map((lane, i) => (high[i] - lane) / 2);
  return boxOn(world, entity, centre, half);
}

function boundsOn(world: World, entity: Entity): Box | undefined {
  if (!world.has(entity, Bounds)) return undefined;
  const { centre, halfSize, radius } = world.get(entity, Bounds);
  const isBall = radius <= Math.min(...halfSize);
  return isBall ? boxOn(world, entity, centre, NOTHING, radius) : boxOn(world, entity, centre, halfSize);
}
