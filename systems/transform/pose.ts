import { vec3d } from 'wgpu-matrix';
import { StepMotion, Transform } from '../../components/transform.ts';
import type { Entity } from '../../engine/ecs/entity.ts';
import type { World } from '../../engine/ecs/world.ts';
import { ORIGIN, X_AXIS, Y_AXIS, Z_AXIS } from '../../engine/math/matrix.ts';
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
    copy3(columns.position, entity * 3, this.position, 0);
    copy4(columns.rotation, entity * 4, this.rotation, 0);
    copy3(columns.scale, entity * 3, this.scale, 0);
    return this;
  }

  write(columns: PoseColumns, entity: Entity): this {
    copy3(this.position, 0, columns.position, entity * 3);
    copy4(this.rotation, 0, columns.rotation, entity * 4);
    copy3(this.scale, 0, columns.scale, entity * 3);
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

  /** Writes it from index `at`, which may be in a whole column of matrices. */
  matrix(out: Float64Array, at = 0): Float64Array {
    const { position, rotation, scale } = this;
    const x = rotation[0];
    const y = rotation[1];
    const z = rotation[2];
    const w = rotation[3];
    out[at + X_AXIS] = (1 - 2 * y * y - 2 * z * z) * scale[0];
    out[at + X_AXIS + 1] = 2 * (x * y + w * z) * scale[0];
    out[at + X_AXIS + 2] = 2 * (x * z - w * y) * scale[0];
    out[at + Y_AXIS] = 2 * (x * y - w * z) * scale[1];
    out[at + Y_AXIS + 1] = (1 - 2 * x * x - 2 * z * z) * scale[1];
    out[at + Y_AXIS + 2] = 2 * (y * z + w * x) * scale[1];
    out[at + Z_AXIS] = 2 * (x * z + w * y) * scale[2];
    out[at + Z_AXIS + 1] = 2 * (y * z - w * x) * scale[2];
    out[at + Z_AXIS + 2] = (1 - 2 * x * x - 2 * y * y) * scale[2];
    copy3(position, 0, out, at + ORIGIN);
    out[at + X_AXIS + 3] = out[at + Y_AXIS + 3] = out[at + Z_AXIS + 3] = 0;
    out[at + ORIGIN + 3] = 1;
    return out;
  }
}

/** Every moving entity's pose is copied a dozen times a frame, and a loop is several times slower. */
function copy3(from: Float64Array, fromAt: number, to: Float64Array, toAt: number): void {
  to[toAt] = from[fromAt];
  to[toAt + 1] = from[fromAt + 1];
  to[toAt + 2] = from[fromAt + 2];
}

function copy4(from: Float64Array, fromAt: number, to: Float64Array, toAt: number): void {
  copy3(from, fromAt, to, toAt);
  to[toAt + 3] = from[fromAt + 3];
}

function same(a: Float64Array, b: Float64Array): boolean {
  for (let lane = 0; lane < a.length; lane++) if (a[lane] !== b[lane]) return false;
  return true;
}
