// Rapier asks these about each pair in which one collider is stitched scenery, or is of a body that is engaged or has mounts.
import { highestOf } from './box.ts';
import type { Tag } from './tag.ts';

export function mayCollide(a: Tag, b: Tag): boolean {
  if (a.privateTo || b.privateTo) return a.privateTo ? b.copy === a.privateTo : a.copy === b.privateTo;
  if (!a.copy || !b.copy) return a.copy ? meetsScenery(a, b) : meetsScenery(b, a);
  if (!a.copy.body.isEngaged && !b.copy.body.isEngaged) return true;
  return a.copy.neighbours.has(b.copy) || b.copy.neighbours.has(a.copy);
}

/** An engaged copy meets the room's own scenery only as it is stitched. */
function meetsScenery({ copy }: Tag, { name }: Tag): boolean {
  return copy !== undefined && !copy.body.isEngaged && !copy.body.mounts.includes(name);
}

export function maySense(a: Tag, b: Tag): boolean {
  return isThereFor(a, b) && isThereFor(b, a) && (!a.copy || a.copy.body !== b.copy?.body);
}

function isThereFor({ copy, privateTo }: Tag, { solid }: Tag): boolean {
  if (!copy) return !privateTo;
  return copy.isThere && (!solid || copy.sheet.gates.every(({ plane }) => highestOf(solid.form, plane) > 0));
}
