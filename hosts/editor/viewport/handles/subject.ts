import { mat4d, vec3d } from 'wgpu-matrix';
import { ChildOf, Transform } from '../../../../components/transform.ts';
import type { Entity } from '../../../../engine/ecs/entity.ts';
import type { Vec3 } from '../../../../engine/ecs/fields.ts';
import type { ValuesOf } from '../../../../engine/ecs/schema.ts';
import type { World } from '../../../../engine/ecs/world.ts';
import { determinant } from '../../../../engine/math/matrix.ts';
import { combine, rotate, turn } from '../../../../engine/math/rotation.ts';
import { vector3 } from '../../../../engine/math/vector.ts';
import { drawnMatrix } from '../picking/hit-meshes.ts';
import { tidyPosition, tidyRotation, tidyScale } from '../tidy.ts';

export type Pose = Partial<ValuesOf<typeof Transform.fields>>;

/** An entity as it stood when a drag began. It is told of changes in its room's coordinates, and answers in its parent's. */
export class Subject {
  readonly start: Required<Pose>;
  /** In the room. */
  readonly origin: Float64Array;
  readonly #fromRoom: Float64Array;
  /** The parent's scale, negative if it mirrors. */
  readonly #metres: number;

  constructor(world: World, entity: Entity) {
    const parent = world.target(entity, ChildOf);
    const drawn = parent ? drawnMatrix(world, parent) : mat4d.identity();
    // Under a parent that is scaled flat, its own coordinates are the only ones left to move it in.
    const toRoom = determinant(drawn) === 0 ? mat4d.identity() : drawn;
    this.start = world.get(entity, Transform);
    this.origin = vec3d.transformMat4([...this.start.position], toRoom);
    this.#fromRoom = mat4d.inverse(toRoom);
    this.#metres = Math.cbrt(determinant(toRoom));
  }

  moved(shift: Float64Array): Pose {
    if (vec3d.length(shift) < 1e-9) return { position: this.start.position };
    const local = vec3d.transformMat4Upper3x3(shift, this.#fromRoom);
    const tidied = tidyPosition(vec3d.add([...this.start.position], local), Math.abs(this.#metres));
    // What the drag leaves alone is not rounded, or an aperture could come away from its wall.
    const [x, y, z] = tidied.map((lane, i) => (Math.abs(local[i] * this.#metres) < 1e-6 ? this.start.position[i] : lane));
    return { position: [x, y, z] };
  }

  turned(pivot: Float64Array, axis: Float64Array, radians: number): Pose {
    const arm = vec3d.subtract(this.origin, pivot);
    const swung = rotate(turn(tupleOf(axis), radians), 1, arm, vector3());
    const localTurn = turn(tupleOf(vec3d.transformMat4Upper3x3(axis, this.#fromRoom)), radians * Math.sign(this.#metres));
    const rotation = radians === 0 ? this.start.rotation : tidyRotation(combine(localTurn, this.start.rotation));
    return { ...this.moved(vec3d.subtract(swung, arm)), rotation };
  }

  /** Along its own axes. Its origin goes from the pivot by the first factor, so several must be scaled evenly. */
  scaled(pivot: Float64Array, factors: readonly number[]): Pose {
    const shift = vec3d.mulScalar(vec3d.subtract(this.origin, pivot), factors[0] - 1);
    return { ...this.moved(shift), scale: tidyScale(this.start.scale.map((lane, i) => lane * factors[i])) };
  }
}

function tupleOf([x, y, z]: Float64Array): Vec3 {
  return [x, y, z];
}
