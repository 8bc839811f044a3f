import { mat4d } from 'wgpu-matrix';
import type { World } from '../../../engine/ecs/world.ts';
import { TransomError } from '../../../engine/error.ts';
import { determinant } from '../../../engine/math/matrix.ts';
import { quote } from '../../../engine/suggest.ts';
import { decompose } from '../../../systems/levels/placing/stand-apart.ts';
import type { Entry, EntryId } from '../document/entry.ts';
import type { LevelDocument } from '../document/level-document.ts';
import { isRoom, lineageOf, outermost } from './family.ts';
import { labelOf, referTo } from './names.ts';
import { matrixOf, withPose } from './pose.ts';

/** Puts them in a room, under a parent or, with no holder, in the default room. Each keeps its place in room coordinates. */
export function reparent(world: World, document: LevelDocument, ids: readonly EntryId[], holder: EntryId | undefined): LevelDocument {
  const target = holder === undefined ? undefined : document.require(holder);
  const parent = target && !isRoom(target) ? target : undefined;
  const space = parent ? matrixOf(document, parent, world) : mat4d.identity();
  let [moved, name] = target ? referTo(document, target.id) : [document, undefined];
  for (const id of outermost(document, ids)) {
    const entry = document.require(id);
    if (target) requireFit(document, entry, target, space);
    moved = moved.with(id, ['ChildOf'], parent && name).with(id, ['InRoom'], parent ? undefined : name);
    if (!parent && entry.json.ChildOf === undefined) continue;
    const local = mat4d.multiply(mat4d.inverse(space), matrixOf(document, entry, world));
    moved = withPose(moved, id, determinant(local) === 0 ? { position: mat4d.getTranslation(local) } : decompose(local));
  }
  return moved;
}

function requireFit(document: LevelDocument, entry: Entry, holder: Entry, space: Float64Array): void {
  const [inner, outer] = [entry, holder].map((one) => quote(labelOf(one)));
  if (isRoom(entry)) {
    const message = `${inner} is a room, and a room is not inside anything.`;
    throw new TransomError({ code: 'room-has-parent', message, fix: 'Join it to another with a portal.' });
  }
  if (lineageOf(document, holder).includes(entry)) {
    const message = `Under ${outer}, ${inner} would be its own ancestor.`;
    throw new TransomError({ code: 'relation-cycle', message, fix: 'Choose a parent that it does not hold.' });
  }
  if (determinant(space) === 0) {
    const message = `${outer} has a scale of 0, so nothing under it could keep its place.`;
    throw new TransomError({ code: 'invalid-value', message, fix: 'Give it a scale first.' });
  }
}
