import { vec3d } from 'wgpu-matrix';
import { Collider } from '../../../components/physics.ts';
import type { Entity } from '../../../engine/ecs/entity.ts';
import { field, type Quat } from '../../../engine/ecs/fields.ts';
import { requireFields } from '../../../engine/ecs/schema.ts';
import type { World } from '../../../engine/ecs/world.ts';
import { Similarity } from '../../../engine/math/similarity.ts';
import { vector3 } from '../../../engine/math/vector.ts';
import { Openings } from '../../portals/openings.ts';
import { highestOf, poseAt, radiusOf } from '../box.ts';
import { capsuleForm, type Form, mapForm, simpleForm } from '../form.ts';
import { Rapier } from '../rapier.ts';
import { gatherSolids, stitch } from '../scenery/stitch.ts';
import { findSheets, type Sheet } from '../sheets.ts';
import { Spaces } from '../space.ts';
import type { Tag } from '../tag.ts';
import { exitForMatter, passes, type QueryFilter, type Vector } from './query.ts';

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

export function formOfShape(name: string, input: QueryShape, position: Float64Array): Form {
  const given = requireFields(SHAPE_FIELDS, input ?? null, name);
  const { shape, size, radius, height, rotation } = { ...Collider.defaults, rotation: SHAPE_FIELDS.rotation.default, ...given };
  const pose = poseAt(position, rotation);
  if (shape === 'capsule') return capsuleForm(radius, height, pose);
  return shape === 'box'
    ? simpleForm('box', vec3d.mulScalar([...size], 0.5), pose)
    : simpleForm('sphere', vector3(radius, radius, radius), pose);
}

/** Something that a shape may meet, in the coordinates of the room where the shape's centre is. */
export interface Obstacle {
  readonly entity: Entity;
  readonly body: Entity;
  readonly form: Form;
  readonly sheet: Sheet;
  /** For a body or a sensor, which is not cut: whether a point of it is really in this sheet. */
  isThere(point: Float64Array): boolean;
}

/** What lies round a short move of a shape, on both sides of any aperture that it reaches into. */
export function obstaclesRound(world: World, room: Entity, form: Form, travel: Float64Array, filter: QueryFilter): Obstacle[] {
  const spaces = world.resource(Spaces);
  const { position } = form.pose;
  const probe = { room, box: form, pivot: position, travel, margin: 0, moment: 'simulated', exitOf: exitForMatter } as const;
  const sheets = findSheets(world.resource(Openings), probe);
  const region = { centre: vec3d.addScaled(position, travel, 0.5), radius: radiusOf(form) + vec3d.length(travel) / 2 };
  const sources = gatherSolids(spaces, sheets, region).filter(({ solid }) => passes(world, solid, filter));
  const scenery = stitch(world.resource(Rapier), sheets, sources, region, false).map(({ solid, sheet, form: piece }) => {
    return { entity: solid.part.entity, body: solid.name, form: piece, sheet, isThere: () => true };
  });
  const others = sheets.flatMap((sheet) => {
    const tags = spaces.byRoom.get(sheet.room)?.near(sheet.start.point(region.centre), region.radius * sheet.start.scale) ?? [];
    return tags
      .filter((tag) => (tag.copy ? tag.copy.isThere : tag.part.sensor) && passes(world, tag, filter))
      .flatMap((tag) => uncut(tag, sheet));
  });
  return [...scenery, ...others];
}

function uncut({ copy, solid, part, name }: Tag, sheet: Sheet): Obstacle[] {
  const frame = copy ? copy.sheet.end.times(copy.body.pose) : new Similarity();
  // A copy's parts are already at its size.
  frame.scale = 1;
  const form = solid?.form ?? mapForm(frame, part.form);
  if (sheet.gates.some(({ plane }) => highestOf(form, plane) <= 0)) return [];
  const gates = [...sheet.gates, ...(copy?.sheet.gates ?? [])];
  const isThere = (point: Float64Array): boolean =>
    gates.every(({ opening }) => opening.simulated.pose.localPoint(sheet.start.point(point))[2] >= -1e-3);
  return [{ entity: part.entity, body: name, form: mapForm(sheet.start.inverse(), form), sheet, isThere }];
}
