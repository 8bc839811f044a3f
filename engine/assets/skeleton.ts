import { invalidValue } from '../ecs/schema.ts';
import { TransomError } from '../error.ts';
import { MATRIX_LANES } from '../math/matrix.ts';
import type { Numbers } from '../math/vector.ts';
import { type Asset, keyOf } from './asset.ts';

/** A glTF skin. */
export interface SkeletonInput {
  /** The `name` of the `Bone` that each number in a geometry's `joints` stands for. */
  readonly bones: readonly string[];
  /** For each, a column-major matrix from the geometry's coordinates into the bone's. With none, they are the same. */
  readonly inverseBinds?: Numbers;
}

/** How a geometry hangs on the bones of a `Rig`. */
export interface Skeleton extends Asset, SkeletonInput {
  readonly kind: 'skeleton';
  readonly inverseBinds: Float64Array;
}

/** Checks and copies the lists. */
export function skeleton(input: SkeletonInput): Skeleton {
  if (!Array.isArray(input?.bones) || input.bones.length === 0 || input.bones.some((name) => typeof name !== 'string')) {
    throw new TransomError(invalidValue('skeleton.bones', input?.bones, 'the names of one or more bones'));
  }
  const bones = [...input.bones];
  const length = bones.length * MATRIX_LANES;
  const inverseBinds = Float64Array.from(input.inverseBinds ?? bones.flatMap(() => [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]));
  if (inverseBinds.length !== length || !inverseBinds.every(Number.isFinite)) {
    throw new TransomError(invalidValue('skeleton.inverseBinds', input.inverseBinds, `${length} finite numbers`));
  }
  const key = keyOf(new TextEncoder().encode(JSON.stringify(bones)), inverseBinds);
  return Object.freeze({ kind: 'skeleton', key, bones, inverseBinds });
}
