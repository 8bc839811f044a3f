import { Bounds, Mesh } from '../../components/mesh.ts';
import type { Entity } from '../../engine/ecs/entity.ts';
import { changed, query } from '../../engine/ecs/query.ts';
import type { World } from '../../engine/ecs/world.ts';
import { length3 } from '../../engine/math/vector.ts';

const Reshaped = query(Mesh, changed(Mesh));

export function measureMeshes(world: World): void {
  for (const entity of world.removed(Mesh)) if (!world.has(entity, Mesh)) world.remove(entity, Bounds);
  for (const entity of world.query(Reshaped).entities) measureMesh(world, entity);
}

/** Gives a mesh the bounds that it has at rest. */
export function measureMesh(world: World, entity: Entity): void {
  const { shape, size, radius, geometry } = world.columns(Mesh);
  const bounds = world.columns(Bounds);
  const given = geometry[entity];
  const isSphere = shape[entity] === 'sphere';
  const at = entity * 3;
  for (let lane = 0; lane < 3; lane++) {
    bounds.centre[at + lane] = given?.centre[lane] ?? 0;
    bounds.halfSize[at + lane] = given?.halfSize[lane] ?? (isSphere ? radius[entity] : size[at + lane] / 2);
  }
  bounds.radius[entity] = given?.radius ?? (isSphere ? radius[entity] : length3(size[at], size[at + 1], size[at + 2]) / 2);
  world.markChanged(entity, Bounds);
}
