// Rapier asks these about each pair in which one collider is a copy's that is engaged with an aperture, or is stitched scenery.
import { highestOf } from './box.ts';
import type { Tag } from './tag.ts';

export function mayCollide(a: Tag, b: Tag): boolean {
  if (a.privateTo || b.privateTo) return a.privateTo ? b.copy === a.privateTo : a.copy === b.privateTo;
  // An engaged copy meets the room's own scenery only as it is stitched.
  if (!a.copy || !b.copy) return false;
  return a.copy.neighbours.has(b.copy) || b.copy.neighbours.has(a.copy);
}

export function maySense(a: Tag, b: Tag): boolean {
  return isThereFor(a, b) && isThereFor(b, a) && (!a.copy || a.copy.body !== b.copy?.body);
}

function isThereFor({ copy, privateTo }: Tag, { solid }: Tag): boolean {
  if (!copy) return !privateTo;
  return copy.isThere && (!solid || copy.sheet.gates.every(({ plane }) => highestOf(solid.form, plane) > 0));
}
