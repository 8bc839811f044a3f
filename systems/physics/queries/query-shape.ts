import { vec3d } from 'wgpu-matrix';
import { Collider } from '../../../components/physics.ts';
import { field, type Quat } from '../../../engine/ecs/fields.ts';
import { invalidValue, requireFields } from '../../../engine/ecs/schema.ts';
import { TransomError } from '../../../engine/error.ts';
import { vector3 } from '../../../engine/math/vector.ts';
import { poseAt } from '../box.ts';
import { capsuleForm, type Form, simpleForm } from '../form.ts';
import type { Vector } from './query.ts';

/** As in a `Collider`, and centred on the query's point. */
export type QueryShape = { readonly rotation?: Quat | Float64Array } & (
  | { readonly shape: 'sphere'; readonly radius: number }
  | { readonly shape: 'box'; readonly size: Vector }
  | { readonly shape: 'capsule'; readonly radius: number; readonly height: number }
);

const SHAPE_FIELDS = {
  shape: field.choice(['sphere', 'box', 'capsule']),
  size: Collider.fields.size,
  radius: Collider.fields.radius,
  height: Collider.fields.height,
  rotation: field.quat(),
};

const MEASURES = { sphere: ['radius'], box: ['size'], capsule: ['radius', 'height'] } as const;

export function formOfShape(name: string, input: QueryShape, position: Float64Array): Form {
  const given = requireFields(SHAPE_FIELDS, input ?? null, name);
  const missing = given.shape ? MEASURES[input.shape].find((measure) => !(measure in given)) : 'shape';
  if (missing) throw new TransomError(invalidValue(`${name}.${missing}`, undefined, SHAPE_FIELDS[missing].expects));
  const { shape, size, radius, height, rotation } = { ...Collider.defaults, rotation: SHAPE_FIELDS.rotation.default, ...given };
  const pose = poseAt(position, rotation);
  if (shape === 'capsule') return capsuleForm(radius, height, pose);
  return shape === 'box'
    ? simpleForm('box', vec3d.mulScalar([...size], 0.5), pose)
    : simpleForm('sphere', vector3(radius, radius, radius), pose);
}
