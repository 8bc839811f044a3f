import { Aperture } from '../../../components/portal.ts';
import { Transform } from '../../../components/transform.ts';
import { invalidValue, requireFields, type ValuesOf } from '../../../engine/ecs/schema.ts';
import { TransomError } from '../../../engine/error.ts';
import { axisLength, X_AXIS, Y_AXIS } from '../../../engine/math/matrix.ts';
import { rotate } from '../../../engine/math/rotation.ts';
import { vector3 } from '../../../engine/math/vector.ts';
import { outlinesMatch } from '../../../systems/portals/link-rules.ts';
import type { Entry, EntryId } from '../document/entry.ts';
import type { LevelDocument } from '../document/level-document.ts';
import { valuesOf } from './declarations.ts';
import { entrancesTo, exitOf, linkOf } from './link-of.ts';
import { matrixOf, tidy, withPose } from './pose.ts';

export type Outline = Partial<Pick<ValuesOf<typeof Aperture.fields>, 'width' | 'height' | 'shape'>>;

/** Whatever is linked with it changes in step, so each link keeps its scale. An upright aperture keeps its sill where it is. */
export function resizeAperture(document: LevelDocument, id: EntryId, outline: Outline): LevelDocument {
  const former = valuesOf(document.require(id).json, Aperture);
  const { width, height, shape } = { ...former, ...requireFields(Aperture.fields, outline, Aperture.name) };
  return linkedWith(document, id).reduce((written, end) => {
    const scale = valuesOf(end.json, Aperture).height / former.height;
    return withOutline(written, end, { width: width * scale, height: height * scale, shape });
  }, document);
}

/** Gives whatever is linked with it its shape and proportions. Each keeps its height. */
export function fitLinked(document: LevelDocument, id: EntryId): LevelDocument {
  const model = valuesOf(document.require(id).json, Aperture);
  return linkedWith(document, id).reduce((written, end) => {
    const own = valuesOf(end.json, Aperture);
    if (outlinesMatch(model, own)) return written;
    return withOutline(written, end, { width: (own.height * model.width) / model.height, shape: model.shape });
  }, document);
}

/** How many times as large a traveler comes out as it went in. Nothing if it leads nowhere. */
export function linkScaleOf(document: LevelDocument, id: EntryId): number | undefined {
  const exit = linkOf(document, id)?.exit;
  const widthOf = (end: Entry): number => valuesOf(end.json, Aperture).width * axisLength(matrixOf(document, end), X_AXIS);
  return exit && widthOf(exit) / widthOf(document.require(id));
}

/** Resizes the far end. */
export function setLinkScale(document: LevelDocument, id: EntryId, scale: number): LevelDocument {
  if (!(scale > 0)) throw new TransomError(invalidValue('scale', scale, 'a number above 0'));
  const exit = linkOf(document, id)?.exit;
  if (!exit) return document;
  const factor = scale / (linkScaleOf(document, id) as number);
  const { width, height } = valuesOf(exit.json, Aperture);
  return withOutline(document, exit, { width: width * factor, height: height * factor });
}

/** It, and all that a chain of links joins to it in either direction. */
function linkedWith(document: LevelDocument, id: EntryId): Entry[] {
  const ends = new Set([document.require(id)]);
  for (const end of ends) for (const other of [exitOf(document, end) ?? end, ...entrancesTo(document, end.id)]) ends.add(other);
  return [...ends];
}

function withOutline(document: LevelDocument, end: Entry, outline: Outline): LevelDocument {
  const former = valuesOf(end.json, Aperture);
  const changes = Object.entries(outline).flatMap(([key, wanted]) => {
    const value = typeof wanted === 'number' ? tidy(wanted) : wanted;
    return [wanted, value].includes(former[key as keyof Outline]) ? [] : [[key, value] as const];
  });
  requireFields(Aperture.fields, Object.fromEntries(changes), Aperture.name);
  const resized = changes.reduce((written, [key, value]) => written.with(end.id, ['Aperture', key], value), document);
  return isUpright(document, end) ? raised(resized, end, ((outline.height ?? former.height) - former.height) / 2) : resized;
}

function isUpright(document: LevelDocument, end: Entry): boolean {
  const matrix = matrixOf(document, end);
  return matrix[Y_AXIS + 1] > 0.999 * axisLength(matrix, Y_AXIS);
}

function raised(document: LevelDocument, { id, json }: Entry, metres: number): LevelDocument {
  const { position, rotation, scale } = valuesOf(json, Transform);
  const shift = rotate(rotation, 1, [0, metres * scale[1], 0], vector3());
  return withPose(document, id, { position: position.map((lane, i) => lane + shift[i]) });
}
