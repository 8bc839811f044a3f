import { Bounds, Mesh } from '../../components/mesh.ts';
import { changed, query } from '../../engine/ecs/query.ts';
import type { World } from '../../engine/ecs/world.ts';
import { length3 } from '../../engine/math/vector.ts';

const Reshaped = query(Mesh, changed(Mesh));

export function measureMeshes(world: World): void {
  const { shape, size, radius } = world.columns(Mesh);
  const bounds = world.columns(Bounds);
  for (const entity of world.removed(Mesh)) if (!world.has(entity, Mesh)) world.remove(entity, Bounds);
  for (const entity of world.query(Reshaped)) {
    const isSphere = shape[entity] === 'sphere';
    const at = entity * 3;
    for (let lane = at; lane < at + 3; lane++) bounds.halfSize[lane] = isSphere ? radius[entity] : size[lane] / 2;
    bounds.radius[entity] = isSphere ? radius[entity] : length3(size[at], size[at + 1], size[at + 2]) / 2;
    world.markChanged(entity, Bounds);
  }
}
