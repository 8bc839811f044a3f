import { mat4d, vec3d } from 'wgpu-matrix';
import { Bounds } from '../../../components/mesh.ts';
import { Aperture } from '../../../components/portal.ts';
import type { Entity } from '../../../engine/ecs/entity.ts';
import type { World } from '../../../engine/ecs/world.ts';
import { type Numbers, vector3 } from '../../../engine/math/vector.ts';
import { type Box, boxRound, cornersOfBox, poseAt } from '../../../systems/physics/box.ts';
import { drawnMatrix } from './picking/hit-meshes.ts';

/** The box round the entities' meshes and apertures, or else their origins. It is in the room, or where a matrix takes the room. */
export function extentOf(world: World, entities: readonly Entity[], fromRoom: Float64Array = mat4d.identity()): Box {
  return boxRound(
    entities.flatMap((entity) => {
      const matrix = mat4d.multiply(fromRoom, drawnMatrix(world, entity));
      return cornersOf(world, entity).map((corner) => vec3d.transformMat4(corner, matrix));
    }),
  );
}

function cornersOf(world: World, entity: Entity): Float64Array[] {
  const corners = (centre: Numbers, half: Numbers): Float64Array[] => cornersOfBox({ pose: poseAt(centre), half: Float64Array.from(half) });
  if (world.has(entity, Bounds)) return corners(world.get(entity, Bounds).centre, world.get(entity, Bounds).halfSize);
  if (!world.has(entity, Aperture)) return [vector3()];
  const { width, height } = world.get(entity, Aperture);
  return corners([0, 0, 0], [width / 2, height / 2, 0]);
}
