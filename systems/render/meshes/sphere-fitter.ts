import { vec3d } from 'wgpu-matrix';
import { Bounds } from '../../../components/mesh.ts';
import { readVector } from '../../../engine/ecs/column.ts';
import type { Entity } from '../../../engine/ecs/entity.ts';
import type { World } from '../../../engine/ecs/world.ts';
import { Y_AXIS } from '../../../engine/math/matrix.ts';
import { vector3 } from '../../../engine/math/vector.ts';
import { RADIUS, SPHERE_LANES } from './bunch.ts';

/** Finds bounding spheres in a room. It works lane by lane, as a fraction that a call returns may be allocated. */
export class SphereFitter {
  readonly #bounds;
  readonly #centre = vector3();
  readonly #sphere = new Float64Array(SPHERE_LANES);

  constructor(world: World) {
    this.#bounds = world.columns(Bounds);
  }

  /** Round the entity's box or its sphere, whichever is tighter, under a matrix that an unevenly scaled parent may have sheared. */
  round(entity: Entity, m: Float64Array): Float64Array {
    const { centre, halfSize, radius } = this.#bounds;
    // All three are squared lengths. Axes that are not at right angles add to one by as much as they overlap.
    let toCorner = 0;
    let longestAxis = 0;
    let shear = 0;
    for (let i = 0; i < 3; i++) {
      for (let j = 0, a = i * Y_AXIS, b = 0; j < 3; j++, b += Y_AXIS) {
        const overlap = Math.abs(m[a] * m[b] + m[a + 1] * m[b + 1] + m[a + 2] * m[b + 2]);
        toCorner += overlap * halfSize[entity * 3 + i] * halfSize[entity * 3 + j];
        if (i === j) longestAxis = Math.max(longestAxis, overlap);
        else shear += overlap;
      }
    }
    vec3d.transformMat4(readVector(centre, entity, this.#centre), m, this.#sphere);
    this.#sphere[RADIUS] = Math.sqrt(Math.min(toCorner, (longestAxis + shear) * radius[entity] ** 2));
    return this.#sphere;
  }
}
