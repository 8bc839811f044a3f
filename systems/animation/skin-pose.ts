import { mat4d } from 'wgpu-matrix';
import { Skin } from '../../components/animation.ts';
import { DrawnTransform } from '../../components/transform.ts';
import type { Skeleton } from '../../engine/assets/skeleton.ts';
import { readVector } from '../../engine/ecs/column.ts';
import type { Entity } from '../../engine/ecs/entity.ts';
import type { World } from '../../engine/ecs/world.ts';
import { determinant, MATRIX_LANES, ORIGIN } from '../../engine/math/matrix.ts';
import { quote } from '../../engine/suggest.ts';
import { warnAbout } from '../warn-about.ts';
import { bonesByName } from './bones.ts';

/** A figure that moves as a whole keeps its pose only to within rounding. A change that 32-bit floats would hardly hold is none. */
const NOISE = 2 ** -22;

interface Joint {
  readonly bone: Entity;
  readonly inverseBind: Float64Array;
  /** Its part of `matrices`. */
  readonly matrix: Float32Array;
}

/** Where the bones have taken a skin, in the mesh entity's own coordinates, so that it is drawn as any other mesh is. */
export class SkinPose {
  /** One for each bone of the skeleton, from the geometry's coordinates. */
  readonly matrices: Float32Array;
  readonly #entity: Entity;
  readonly #joints: readonly Joint[];
  readonly #drawn: Float64Array;
  readonly #intoMesh = mat4d.identity();
  readonly #matrix = mat4d.identity();

  /** `null`, with a warning if the entity has a skeleton, where the `used` joints cannot all be found. */
  static of(world: World, entity: Entity, used: readonly number[]): SkinPose | null {
    const { rig, skeleton } = world.get(entity, Skin);
    if (!rig || !skeleton) return null;
    const bones = bonesByName(world, rig);
    const lost = used.find((joint) => !bones.has(skeleton.bones[joint]));
    if (used.length > 0 && lost === undefined) return new SkinPose(world, entity, skeleton, used, bones);
    warnAbout(world, entity, { code: 'unbound-skin', field: 'Skin', ...whyUnbound(skeleton, lost) });
    return null;
  }

  private constructor(world: World, entity: Entity, skeleton: Skeleton, used: readonly number[], bones: ReadonlyMap<string, Entity>) {
    this.#entity = entity;
    this.#drawn = world.columns(DrawnTransform).matrix;
    this.matrices = new Float32Array(skeleton.inverseBinds.length);
    this.#joints = used.map((joint) => ({
      bone: bones.get(skeleton.bones[joint]) as Entity,
      inverseBind: skeleton.inverseBinds.subarray(joint * MATRIX_LANES, (joint + 1) * MATRIX_LANES),
      matrix: this.matrices.subarray(joint * MATRIX_LANES, (joint + 1) * MATRIX_LANES),
    }));
  }

  /** Returns whether the pose has changed. `size` is the geometry's, by which a joint's shift is judged. */
  update(size: number): boolean {
    const intoMesh = readVector(this.#drawn, this.#entity, this.#intoMesh);
    if (determinant(intoMesh) === 0) return false;
    mat4d.inverse(intoMesh, intoMesh);
    let hasChanged = false;
    for (const { bone, inverseBind, matrix } of this.#joints) {
      const posed = readVector(this.#drawn, bone, this.#matrix);
      mat4d.multiply(mat4d.multiply(intoMesh, posed, posed), inverseBind, posed);
      if (!differs(posed, matrix, size)) continue;
      matrix.set(posed);
      hasChanged = true;
    }
    return hasChanged;
  }
}

function differs(posed: Float64Array, former: Float32Array, size: number): boolean {
  for (let lane = 0; lane < MATRIX_LANES - 1; lane++) {
    if (Math.abs(posed[lane] - former[lane]) > NOISE * (Math.abs(posed[lane]) + (lane < ORIGIN ? 1 : size))) return true;
  }
  return false;
}

function whyUnbound({ bones }: Skeleton, joint: number | undefined): { message: string; fix: string } {
  if (joint === undefined) return { message: 'Its geometry has no joints or no weights, so it is not skinned.', fix: 'Give it both.' };
  if (bones[joint] === undefined) {
    const message = `Its geometry hangs on joint ${joint}, and its skeleton has ${bones.length} bones, so it is not skinned.`;
    return { message, fix: 'Give it the skeleton that the geometry was made for.' };
  }
  const message = `Its rig has no bone called ${quote(bones[joint])}, so it is not skinned.`;
  return { message, fix: 'Add that Bone. To take a limb away, scale its bone to 0.' };
}
