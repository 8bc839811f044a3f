import { vec3d } from 'wgpu-matrix';
import type { Entity } from '../../../engine/ecs/entity.ts';
import type { World } from '../../../engine/ecs/world.ts';
import { heightAbove, mapPlane, openPlane, type Plane, planeOf } from '../../../engine/math/plane.ts';
import type { Ball } from '../../../engine/math/polytope.ts';
import type { Opening } from '../../portals/opening.ts';
import { highestOf, lowestOf, radiusOf } from '../box.ts';
import { canBuild, type Form, mapForm } from '../form.ts';
import { Rapier, type RapierModule } from '../rapier.ts';
import { formOf, polytopeOf } from '../scenery/blocks.ts';
import { gatherSolids, stitch } from '../scenery/stitch.ts';
import { findSheets, type Sheet } from '../sheets.ts';
import { Spaces } from '../space.ts';
import type { Tag } from '../tag.ts';
import { exitForMatter, passes, type QueryFilter } from './query.ts';

/** Something that a shape may meet, in the coordinates of the room where the shape's centre is. */
export interface Obstacle {
  readonly entity: Entity;
  readonly body: Entity;
  readonly form: Form;
  readonly sheet: Sheet;
  /** Only what is above these is really there. Scenery has none, since it comes already cut. */
  readonly cuts: readonly Plane[];
}

/** A short move of a shape, or none. */
export interface Move {
  readonly room: Entity;
  readonly form: Form;
  readonly travel: Float64Array;
  /** If it has just come out of `wayIn`, its tail is still back at `cameBy`, even where the link is one-way. */
  readonly wayIn?: Opening;
  readonly cameBy?: Opening;
}

/** The shape's own sheet, and those that it reaches into as a traveler would or, given one, by an aperture that it is known to touch. */
export function sheetsRound(world: World, { room, form, travel, wayIn, cameBy }: Move, by?: Opening): Sheet[] {
  const pivot = (by?.simulated ?? form).pose.position;
  const exitOf = (opening: Opening, { route }: Sheet): Opening | null =>
    cameBy && opening === wayIn && route.length === 0 ? cameBy : exitForMatter(opening);
  return findSheets(world, { room, box: form, pivot, travel, margin: 0, moment: 'simulated', exitOf });
}

export function obstaclesIn(world: World, sheets: readonly Sheet[], { form, travel }: Move, filter: QueryFilter): Obstacle[] {
  const region = { centre: vec3d.addScaled(form.pose.position, travel, 0.5), radius: radiusOf(form) + vec3d.length(travel) / 2 };
  const sources = gatherSolids(world.resource(Spaces), sheets, region).filter(({ solid }) => passes(world, solid, filter));
  const scenery = stitch(world.resource(Rapier), sheets, sources, region, false).map(({ solid, sheet, form: piece }) => {
    return { entity: solid.part.entity, body: solid.name, form: piece, sheet, cuts: [] };
  });
  return [...scenery, ...sheets.flatMap((sheet) => bodiesAndSensorsIn(world, sheet, region, filter))];
}

function bodiesAndSensorsIn(world: World, sheet: Sheet, { centre, radius }: Ball, filter: QueryFilter): Obstacle[] {
  const space = world.resource(Spaces).byRoom.get(sheet.room);
  return (space?.near(sheet.start.point(centre), radius * sheet.start.scale) ?? [])
    .filter((tag) => (tag.copy ? !tag.copy.sheet.isRemote : tag.part.sensor) && passes(world, tag, filter))
    .flatMap((tag) => obstacleOf(tag, sheet) ?? []);
}

function obstacleOf(tag: Tag, sheet: Sheet): Obstacle | undefined {
  const back = sheet.start.inverse();
  const form = mapForm(back, formInRoom(tag));
  const planes = [...sheet.gates.map(({ plane }) => plane), ...gatePlanesOf(tag)].map((plane) => mapPlane(back, plane, openPlane()));
  if (planes.some((plane) => highestOf(form, plane) <= 0)) return undefined;
  return { entity: tag.part.entity, body: tag.name, form, sheet, cuts: planes.filter((plane) => lowestOf(form, plane) < 0) };
}

function formInRoom({ copy, solid, part }: Tag): Form {
  if (!copy) return solid?.form ?? part.form;
  const frame = copy.sheet.end.times(copy.body.pose);
  // A copy's parts are already at its size.
  frame.scale = 1;
  return mapForm(frame, part.form);
}

/** The part of a copy that is behind one of its gates is in another room. */
export function gatePlanesOf({ copy }: Tag): Plane[] {
  return copy?.sheet.gates.map(({ opening }) => planeOf(opening.simulated.pose, 1, openPlane())) ?? [];
}

/** Cutting is dear and makes facets of a sphere, so the whole form is tried first, and the cut one only if that is met where it is not. */
export function meet<Meeting extends { readonly point: Float64Array }>(
  rapier: RapierModule,
  { form, cuts }: Obstacle,
  test: (form: Form) => Meeting | undefined,
): Meeting | undefined {
  const whole = test(form);
  if (!whole || cuts.every((plane) => heightAbove(plane, whole.point) >= 0)) return whole;
  if (form.kind === 'mesh') return undefined;
  const rest = polytopeOf(rapier, form).above(...cuts);
  const cut = rest.thickness > 0 ? formOf(rest) : undefined;
  return cut && canBuild(rapier, cut) ? test(cut) : undefined;
}
