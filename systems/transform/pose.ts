import { vec3d } from 'wgpu-matrix';
import { StepMotion, Transform } from '../../components/transform.ts';
import { readVector, writeVector } from '../../engine/ecs/column.ts';
import type { Entity } from '../../engine/ecs/entity.ts';
import type { World } from '../../engine/ecs/world.ts';
import { composeMatrix } from '../../engine/math/matrix.ts';
import type { Similarity } from '../../engine/math/similarity.ts';
import { identityRotation, vector3 } from '../../engine/math/vector.ts';

export interface PoseColumns {
  readonly position: Float64Array;
  readonly rotation: Float64Array;
  readonly scale: Float64Array;
}

/** The three poses that an entity has: the current one, and those at the start and end of the latest step. */
export function poseColumns(world: World): Record<'current' | 'from' | 'to', PoseColumns> {
  const motion = world.columns(StepMotion);
  return {
    current: world.columns(Transform),
    from: { position: motion.fromPosition, rotation: motion.fromRotation, scale: motion.fromScale },
    to: { position: motion.toPosition, rotation: motion.toRotation, scale: motion.toScale },
  };
}

/** One entity's position, rotation and scale, lifted out of the columns to be worked on. */
export class Pose {
  readonly position = vector3();
  readonly rotation = identityRotation();
  readonly scale = vector3(1, 1, 1);

  read(columns: PoseColumns, entity: Entity): this {
    readVector(columns.position, entity, this.position);
    readVector(columns.rotation, entity, this.rotation);
    readVector(columns.scale, entity, this.scale);
    return this;
  }

  write(columns: PoseColumns, entity: Entity): this {
    writeVector(columns.position, entity, this.position);
    writeVector(columns.rotation, entity, this.rotation);
    writeVector(columns.scale, entity, this.scale);
    return this;
  }

  map(through: Similarity): this {
    through.point(this.position, this.position);
    through.orientation(this.rotation, this.rotation);
    vec3d.mulScalar(this.scale, through.scale, this.scale);
    return this;
  }

  equals(other: Pose): boolean {
    return same(this.position, other.position) && this.isTurnedLike(other) && same(this.scale, other.scale);
  }

  isTurnedLike(other: Pose): boolean {
    return same(this.rotation, other.rotation);
  }

  matrix(out: Float64Array): Float64Array {
    return composeMatrix(this.position, this.rotation, this.scale, out);
  }
}

function same(a: Float64Array, b: Float64Array): boolean {
  for (let lane = 0; lane < a.length; lane++) if (a[lane] !== b[lane]) return false;
  return true;
}
